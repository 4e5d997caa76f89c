(* Primitives as permutations. toggle_if k g toggles k in each set that passes
   the guard g, which sees the set without k. So it is its own inverse, and two
   of them on one packet compose by the exclusive or of their guards. *)
From mathcomp Require Import all_ssreflect fingroup perm.
From Dejaku Require Import Definitions Variety.
Set Implicit Arguments.
Unset Strict Implicit.

Section Toggle.
Variable K : finType.
Implicit Types (P T X : {set K}) (j k : K) (g h : pred {set K}).

Definition toggled k g X := [set j | (j \in X) (+) ((j == k) && g (X :\ k))].

Lemma toggled_rest k g X : toggled k g X :\ k = X :\ k.
Proof. by apply/setP=> j; rewrite !inE; case: eqP; rewrite //= addbF. Qed.

Lemma toggledK k g : involutive (toggled k g).
Proof. by move=> X; apply/setP=> j; rewrite inE toggled_rest inE addbK. Qed.

Definition toggle_if k g := perm (inv_inj (toggledK k g)).

Lemma in_toggle_if k g X j :
  (j \in toggle_if k g X) = (j \in X) (+) ((j == k) && g (X :\ k)).
Proof. by rewrite permE inE. Qed.

Lemma toggle_if_rest k g X : toggle_if k g X :\ k = X :\ k.
Proof. by rewrite permE toggled_rest. Qed.

Lemma toggle_ifK k g : involutive (toggle_if k g).
Proof. by move=> X; rewrite !permE toggledK. Qed.

Lemma toggle_if_xor k g g1 g2 : (forall X, g X = g1 X (+) g2 X) ->
  toggle_if k g = (toggle_if k g1 * toggle_if k g2)%g.
Proof.
move=> xor; apply/permP=> X; apply/setP=> j.
by rewrite permM !in_toggle_if toggle_if_rest xor andb_addr addbA.
Qed.

Lemma eq_toggle_if k g h :
  (forall X, k \notin X -> g X = h X) -> toggle_if k g = toggle_if k h.
Proof.
move=> gh; apply/permP=> X; apply/setP=> j.
by rewrite !in_toggle_if gh // setD11.
Qed.

Lemma toggle_if_swap k P :
  k \notin P -> toggle_if k (pred1 P) = tperm P (k |: P).
Proof.
move=> kP; apply/permP=> X; apply/setP=> j; rewrite in_toggle_if /=.
case: tpermP => [-> | -> | /eqP nP /eqP nkP].
- have /setDidPl-> : [disjoint P & [set k]] by rewrite disjoint_sym disjoints1.
  rewrite eqxx !inE; case: (j =P k) => [->|_]; first by rewrite (negPf kP).
  by rewrite addbF.
- rewrite setU1K // eqxx !inE; case: (j =P k) => [->|_]; last by rewrite addbF.
  by rewrite (negPf kP).
suff /negPf-> : X :\ k != P by rewrite andbF addbF.
have [kX | kX] := boolP (k \in X).
  by apply: contraNneq nkP => <-; rewrite setD1K.
by have /setDidPl-> : [disjoint X & [set k]] by rewrite disjoint_sym disjoints1.
Qed.

Lemma in_F T S X j :
  (j \in F T S X) = (j \in X) (+) ((j \in S) && (T \subset X)).
Proof.
by rewrite /F; case: ifP; rewrite ?inE; case: (j \in X); case: (j \in S).
Qed.

(* F(T,k) as a permutation. *)
Definition toggle T k := toggle_if k (fun X => T \subset X).

Lemma toggleE T k : k \notin T -> toggle T k =1 F T [set k].
Proof.
move=> kT X; apply/setP=> j.
by rewrite in_toggle_if in_F subsetD1 kT andbT inE.
Qed.

(* If the guard ignores a spare packet j, the toggle is its part on the sets
   with j, times that part's conjugate by the map that toggles j everywhere. So
   it is even. *)
Lemma toggle_if_even k g j :
  j != k -> (forall X, g (X :\ j) = g X) -> ~~ odd_perm (toggle_if k g).
Proof.
move=> jk ignores; pose flip := toggle set0 j.
pose having := toggle_if k (fun X => (j \in X) && g X).
pose other := toggle_if k (fun X => (j \notin X) && g X).
have -> : toggle_if k g = (having * other)%g.
  by apply: toggle_if_xor => X; case: (j \in X); rewrite /= ?addbF.
have in_flip X i : (i \in flip X) = (i \in X) (+) (i == j).
  by rewrite in_toggle_if sub0set andbT.
have g_flip X : g (flip X :\ k) = g (X :\ k).
  by rewrite -ignores -[RHS]ignores !setDDl setUC -!setDDl toggle_if_rest.
have conjugate : (other * flip = flip * having)%g.
  apply/permP=> X; apply/setP=> i; rewrite !permM in_flip.
  rewrite [i \in other X]in_toggle_if [RHS]in_toggle_if in_flip addbAC.
  by rewrite g_flip !in_setD1 in_flip jk eqxx /= addbT.
have := congr1 (@odd_perm _) conjugate; rewrite !odd_permM addbC => /addbI->.
by rewrite addbb.
Qed.

Lemma toggle_even T k j : j \notin T -> j != k -> ~~ odd_perm (toggle T k).
Proof.
by move=> jT jk; apply: (toggle_if_even jk) => X; rewrite subsetD1 jT andbT.
Qed.

End Toggle.

Section Primitive.
Variables (K : finType) (boards : {set {set K}}).
Implicit Types (T X : {set K}) (k : K) (s t u : {perm {set K}}).
Local Notation triggers := (triggers boards).
Local Notation primitive := (primitive boards).

Lemma toggle_primitive T k :
  k \notin T -> triggers T [set k] -> primitive T (toggle T k).
Proof. by move=> kT Tk; exists k; split=> //; apply: toggleE. Qed.

Lemma primitive_toggle T s : primitive T s ->
  exists k, [/\ k \notin T, triggers T [set k] & s = toggle T k].
Proof.
case=> k [kT Tk sE]; exists k; split=> //.
by apply/permP=> X; rewrite sE toggleE.
Qed.

Lemma primitive_solving T s : primitive T s -> solving boards s.
Proof.
case/primitive_toggle=> k [kT Tk ->] X _.
have [TX | TX] := boolP (T \subset X :\ k); last first.
  by congr (V _ _); apply/setP=> j; rewrite in_toggle_if (negPf TX) andbF addbF.
suff rest Y : Y :\ k = X :\ k -> V boards Y = V boards (X :\ k).
  by rewrite (rest X) // rest // toggle_if_rest.
move=> YX; rewrite -YX in TX *.
by rewrite (triggers_weaken TX (subsetIr Y _) Tk) setUC setID.
Qed.

(* What a primitive does near the full set K is enough to tell it from the
   identity and from a product of two. *)
Lemma primitive_at_top T s : primitive T s -> exists k,
  [/\ s setT = [set~ k], s [set~ k] = setT
    & forall X j, (j \in s X) != (j \in X) -> j = k].
Proof.
case/primitive_toggle=> k [kT _ ->]; exists k.
have top : toggle T k setT = [set~ k].
  by apply/setP=> j; rewrite in_toggle_if subsetD1 subsetT kT !inE !andbT.
split=> // [|X j]; first by rewrite -top toggle_ifK.
by rewrite in_toggle_if; case: (j =P k) => // _; rewrite addbF eqxx.
Qed.

Lemma primitive_neq1 T : ~ primitive T 1%g.
Proof.
by case/primitive_at_top=> k [/setP/(_ k)]; rewrite perm1 !inE eqxx.
Qed.

Lemma primitive_product T1 T2 T s t :
  primitive T1 s -> primitive T2 t -> ~ primitive T (s * t)%g.
Proof.
move=> /primitive_at_top[a [s1 s2 _]] /primitive_at_top[b [t1 t2 _]].
case/primitive_at_top=> k [top _ only_k].
have [ab | ab] := eqVneq a b.
  by move/setP/(_ k): top; rewrite permM s1 ab t2 !inE eqxx.
have := only_k [set~ a]; rewrite permM s2 t1 => {}only_k.
have ak : a = k by apply: only_k; rewrite !inE eqxx ab.
have bk : b = k by apply: only_k; rewrite !inE eqxx (eq_sym b) ab.
by rewrite ak bk eqxx in ab.
Qed.

End Primitive.
