(* Conjecture 3.1 in its three readings.

   Any set triggers. Let T trigger k. Toggling k in the sets that contain T and
   avoid N + j is the product of the toggles for (T, N) and (T + j, N), so by
   induction on N all of these are in S3. When N is everything outside T + k,
   the toggle swaps T and T + k. Such swaps join any two sets with one variety
   through their union, and those transpositions generate the solving group.

   On packet puzzles, a primitive with an inconsistent trigger does nothing, so
   it can be dropped from the word. On all packet sets, a primitive with a
   consistent trigger is even, and a transposition is not. *)
From mathcomp Require Import all_ssreflect fingroup perm.
From Dejaku Require Import Definitions Variety Primitive Simple.
Set Implicit Arguments.
Unset Strict Implicit.

Section Conjecture.
Variables (K : finType) (boards : {set {set K}}).
Implicit Types (P Q T S N B X : {set K}) (k : K) (s t : {perm {set K}}).
Local Notation V := (V boards).
Local Notation consistent := (consistent boards).
Local Notation triggers := (triggers boards).
Local Notation solving := (solving boards).
Local Notation S3 := (S3 boards).

Lemma S3_avoiding k N T : k \notin N -> k \notin T -> triggers T [set k] ->
  S3 any_set (toggle_if k (fun X => (T \subset X) && (N \subset ~: X))).
Proof.
elim/set_ind: N T => [|j N _ IH] T.
  move=> _ kT Tk; rewrite (@eq_toggle_if _ _ _ (fun X => T \subset X)).
    exact: S3_primitive (toggle_primitive kT Tk).
  by move=> X _; rewrite sub0set andbT.
rewrite in_setU1 => /norP[kj kN] kT Tk.
have kjT : k \notin j |: T by rewrite in_setU1 negb_or kj.
have jTk := triggers_weaken (subsetUr [set j] T) (subxx _) Tk.
have := S3_mul (IH T kN kT Tk) (IH _ kN kjT jTk).
congr (S3 _ _); apply/esym/toggle_if_xor=> X; rewrite !subUset !sub1set inE.
by case: (j \in X); rewrite /= ?andbF ?addbb ?addbF.
Qed.

Lemma S3_swap_step P k :
  k \notin P -> triggers P [set k] -> S3 any_set (tperm P (k |: P)).
Proof.
move=> kP Pk; have kN : k \notin ~: (k |: P) by rewrite !inE eqxx.
have := S3_avoiding kN kP Pk; rewrite -toggle_if_swap //.
congr (S3 _ _); apply: eq_toggle_if => X kX /=.
rewrite setCS -subDset eqEsubset andbC.
by have /setDidPl-> : [disjoint X & [set k]] by rewrite disjoint_sym disjoints1.
Qed.

Lemma S3_swap_trans Q P X :
  S3 any_set (tperm P Q) -> S3 any_set (tperm Q X) -> S3 any_set (tperm P X).
Proof.
move=> PQ QX; have [-> // | nQP] := eqVneq P Q.
have [-> | nXP] := eqVneq X P; first by rewrite tperm1; apply: S3_one.
have -> : tperm P X = (tperm P Q ^ tperm Q X)%g.
  by rewrite tpermJ tpermL tpermD // eq_sym.
by rewrite conjgE tpermV; do 2!apply: S3_mul => //.
Qed.

Lemma S3_swap_union P S : triggers P S -> S3 any_set (tperm P (S :|: P)).
Proof.
elim/set_ind: S => [_ | k S _ IH PS].
  by rewrite set0U tperm1; apply: S3_one.
apply: S3_swap_trans (IH (triggers_weaken (subxx _) (subsetUr _ _) PS)) _.
rewrite -setUA; have [kS | kS] := boolP (k \in S :|: P).
  by rewrite [k |: _](setUidPr _) ?sub1set // tperm1; apply: S3_one.
exact: S3_swap_step kS (triggers_weaken (subsetUr _ _) (subsetUl _ _) PS).
Qed.

Lemma S3_swap P Q : V P = V Q -> S3 any_set (tperm P Q).
Proof.
move=> PQ; apply: S3_swap_trans (S3_swap_union (same_variety_triggers PQ)) _.
by rewrite tpermC setUC; apply/S3_swap_union/same_variety_triggers.
Qed.

(* By induction on the number of sets that s moves. *)
Lemma solving_S3 s : solving s -> S3 any_set s.
Proof.
have [n] := ubnP #|[set X | s X != X]|; elim: n s => // n IH s moves sol.
have [P sP | fixed] := pickP (fun X => s X != X); last first.
  by left; apply/permP=> X; rewrite perm1; apply/eqP/negbFE/fixed.
have same : V (s P) = V P by move/solvingP: sol; apply.
rewrite -(mulgK (tperm (s P) P) s) tpermV; apply: S3_mul (S3_swap same).
apply: IH; last by have [_ mul _] := solving_group boards; apply/mul/swap_solving.
rewrite -ltnS; apply: leq_trans moves; rewrite ltnS; apply/proper_card/properP.
split; last by exists P; rewrite inE // permM tpermL eqxx.
apply/subsetP=> X; rewrite !inE permM; apply: contraNneq => sX.
have PX : P != X by apply: contraNneq sP => ->; rewrite sX.
by rewrite tpermD ?(inj_eq (@perm_inj _ s)) // sX.
Qed.

Lemma S3_on_puzzles s : S3 any_set s ->
  exists2 t, S3 consistent t & forall P, consistent P -> s P = t P.
Proof.
move: s; apply: S3_ind => [|T s _ Ts | s t [s' hs sE] [t' ht tE]].
- by exists 1%g => //; apply: S3_one.
- have [cT | cT] := boolP (consistent T).
    by exists s => //; apply: S3_primitive Ts.
  exists 1%g => [|P cP]; first exact: S3_one.
  have [k [_ _ ->]] := Ts; rewrite perm1 /F ifN //.
  by apply: contra cT => /consistent_subset; apply.
exists (s' * t')%g => [|P cP]; first exact: S3_mul.
by rewrite !permM sE // tE // /Definitions.consistent (S3_solving hs).
Qed.

Lemma puzzles_S3 (f : {set K} -> {set K}) :
  (forall P Q, consistent P -> consistent Q -> f P = f Q -> P = Q) ->
  (forall P, consistent P -> V (f P) = V P) ->
  exists2 s, S3 consistent s & forall P, consistent P -> f P = s P.
Proof.
move=> inj keep; pose g P := if consistent P then f P else P.
have Vg P : V (g P) = V P by rewrite /g; case: ifP => // /keep.
have g_inj : injective g.
  move=> P Q gPQ; have same : consistent Q = consistent P.
    by rewrite /Definitions.consistent -Vg -gPQ Vg.
  by move: gPQ; rewrite /g same; case: ifP => // cP; apply: inj; rewrite ?same.
have /solving_S3/S3_on_puzzles[s hs sE] : solving (perm g_inj).
  by move=> P _; rewrite permE.
by exists s => // P cP; rewrite -sE // permE /g cP.
Qed.

(* T and k lie in one board, so any packet that it lacks is spare. *)
Lemma S3_even s : (forall B, B \in boards -> 0 < #|~: B|) ->
  S3 consistent s -> ~~ odd_perm s.
Proof.
move=> lacks; move: s; apply: S3_ind => [|T s | s t]; first by rewrite odd_perm1.
  case/consistentP=> B bB TB /primitive_toggle[k [_ /triggersP Tk ->]].
  have /card_gt0P[j] := lacks B bB; rewrite inE => jB.
  apply: (@toggle_even _ _ _ j); first by apply: contra jB; apply: subsetP.
  by apply: contraNneq jB => ->; rewrite -sub1set Tk.
by rewrite odd_permM => /negPf->.
Qed.

End Conjecture.
