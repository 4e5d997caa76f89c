(* What a family of primitives needs to generate S on packet puzzles.

   The subsets of a closed set C are a union of fibres, so a solving symmetry
   has a sign on them. F(T,k) is even there unless T + k is all of C, since any
   other packet of C is spare. The swap of C with another set of its fibre is
   odd. So the family must have some F(C - k, k). A board is a closed set. *)
From mathcomp Require Import all_ssreflect fingroup perm.
From Dejaku Require Import Definitions Variety Primitive Simple Conjecture.
Set Implicit Arguments.
Unset Strict Implicit.

Section Signs.
Variables (K : finType) (boards : {set {set K}}).
Implicit Types (P T B C X : {set K}) (k : K) (s t : {perm {set K}}).
Implicit Types (family : {set K} -> K -> Prop).
Local Notation V := (V boards).
Local Notation consistent := (consistent boards).
Local Notation triggers := (triggers boards).
Local Notation generated_by := (generated_by boards).
Local Notation whole_on_puzzles := (whole_on_puzzles boards).

Definition even_within C s := exists2 t : {perm {set K}}, ~~ odd_perm t &
  forall X, if X \subset C then t X = s X /\ s X \subset C else t X = X.

Lemma even_within_one C : even_within C 1%g.
Proof. by exists 1%g => [|X]; rewrite ?odd_perm1 // !perm1; case: ifP. Qed.

Lemma even_within_mul C s t :
  even_within C s -> even_within C t -> even_within C (s * t)%g.
Proof.
move=> [s' es sE] [t' et tE]; exists (s' * t')%g => [|X].
  by rewrite odd_permM (negPf es).
rewrite !permM; have := sE X; case: ifP => [_ [-> sC] | XC ->].
  by have := tE (s X); rewrite sC.
by have := tE X; rewrite XC.
Qed.

Lemma even_within_toggle C T k s : k \notin T -> s =1 F T [set k] ->
  (T \subset C -> k \in C /\ T != C :\ k) -> even_within C s.
Proof.
move=> kT sE; have [TC /(_ isT)[kC neq] | TC _] := boolP (T \subset C); last first.
  exists 1%g => [|X]; rewrite ?odd_perm1 // perm1 sE /F.
  by case: ifP => // XC; rewrite ifN //; apply: contra TC => /subset_trans; apply.
have /properP[_ [j /setD1P[jk jC] jT]] : T \proper C :\ k.
  by rewrite properEneq neq subsetD1 TC.
have within i X : i \in C -> (X :\ i \subset C) = (X \subset C).
  by move=> iC; rewrite subDset (setUidPr _) // sub1set.
exists (toggle_if k (fun X => (T \subset X) && (X \subset C))) => [|X].
  by apply: (toggle_if_even jk) => X; rewrite subsetD1 jT andbT within.
case: ifP => XC; last first.
  by apply/setP=> i; rewrite in_toggle_if within // XC !andbF addbF.
rewrite sE -toggleE //; split; last by rewrite -(within k) // toggle_if_rest within.
by apply/setP=> i; rewrite !in_toggle_if within // XC andbT.
Qed.

Lemma even_or_largest family C s :
  (forall k, triggers C [set k] -> k \in C) -> generated_by family s ->
  even_within C s \/ exists2 k, k \in C & family (C :\ k) k.
Proof.
move=> closed; elim=> {s} [|T k s t Tk kT trig sE _ [even | ]]; last by right.
  by left; apply: even_within_one.
have [/andP[kC /eqP TE] | other] := boolP ((k \in C) && (T == C :\ k)).
  by right; exists k; rewrite // -TE.
left; apply: even_within_mul even; apply: even_within_toggle kT sE _ => TC.
have kC := closed k (triggers_weaken TC (subxx _) trig).
by rewrite kC in other.
Qed.

Lemma whole_needs_largest family P C :
  consistent C -> (forall k, triggers C [set k] -> k \in C) -> P != C -> V P = V C ->
  whole_on_puzzles family -> exists2 k, k \in C & family (C :\ k) k.
Proof.
move=> cC closed PC same /(_ _ (swap_solving same))[s gen sE].
have [[t even tE] | //] := even_or_largest closed gen.
have sub : P \subset C.
  apply/subsetP=> k kP; apply/closed.
  by apply: triggers_weaken (same_variety_triggers (esym same)); rewrite ?sub1set.
suff tP : t = tperm P C by rewrite tP odd_tperm PC in even.
apply/permP=> X; have := tE X; case: ifP => [XC [-> _] | XC ->].
  by rewrite sE //; apply: consistent_subset cC.
by rewrite tpermD //; apply: contraFneq XC => <-.
Qed.

Lemma whole_needs_board family P B : B \in boards -> P != B -> V P = V B ->
  whole_on_puzzles family -> exists2 k, k \in B & family (B :\ k) k.
Proof.
move=> bB; apply: whole_needs_largest; first by apply/consistentP; exists B.
by move=> k /triggersP/(_ B bB (subxx _)); rewrite sub1set.
Qed.

Lemma generated_mul family s t :
  generated_by family s -> generated_by family t -> generated_by family (s * t)%g.
Proof.
move=> gs gt; elim: gs => [|T k u v Tk kT trig uE _ IH]; first by rewrite mul1g.
by rewrite -mulgA; apply: NextFactor Tk kT trig uE IH.
Qed.

Lemma whole_if_consistent family :
  (forall T k, consistent T -> k \notin T -> triggers T [set k] -> family T k) ->
  whole_on_puzzles family.
Proof.
move=> has s /solving_S3/S3_on_puzzles[t ht tE]; exists t => // {tE}.
move: t ht; apply: S3_ind => [|T t cT [k [kT trig tE]] |].
- exact: NoFactor.
- by rewrite -[t]mulg1; apply: NextFactor (has T k cT kT trig) kT trig tE (NoFactor _ _).
- exact: generated_mul.
Qed.

Lemma least_size m n P B : (forall C, C \in boards -> #|C| = m.+1) ->
  B \in boards -> P != B -> V P = V B -> whole_on_puzzles (at_most n) <-> m <= n.
Proof.
move=> size bB PB same; split=> [/(whole_needs_board bB PB same)[k kB] | mn].
  by have := cardsD1 k B; rewrite kB size // add1n => -[->].
apply: whole_if_consistent => T k /consistentP[C bC TC] kT /triggersP/(_ C bC TC) kC.
apply: leq_trans mn; rewrite -ltnS -(size C bC); apply/proper_card/properP.
by split=> //; exists k; rewrite // -sub1set.
Qed.

(* A board without two of its packets still lies in no other board. *)
Lemma minimal_not_whole B : B \in boards -> 1 < #|B| ->
  (forall C, C \in boards -> C != B -> 2 < #|B :\: C|) ->
  ~ whole_on_puzzles (minimal boards).
Proof.
move=> bB two far.
have only j k C : C \in boards -> B :\ k :\ j \subset C -> C = B.
  move=> bC sub; apply/eqP/contraT=> /(far C bC); rewrite ltnNge => /negP[].
  apply: (@leq_trans #|[set k; j]|); last by rewrite cards2 ltnS leq_b1.
  by apply: subset_leq_card; rewrite subDset setUC -subDset -setDDl.
have /card_gt0P[i iB] := ltnW two.
have PB : B :\ i :\ i != B by apply: contraTneq iB => <-; rewrite setD11.
have sub : B :\ i :\ i \subset B by rewrite setDDl subsetDl.
have same : V (B :\ i :\ i) = V B.
  rewrite -[in RHS](setUidPr sub); apply/triggersP=> C bC /(only i i C bC)->.
  exact: subxx.
case/(whole_needs_board bB PB same)=> k kB least.
have /card_gt0P[j jB] : 0 < #|B :\ k| by rewrite (cardsD1 k) kB in two.
suff E : B :\ k :\ j = B :\ k by rewrite -E setD11 in jB.
apply: least; first exact: subsetDl.
by apply/triggersP=> C bC /(only j k C bC)->; rewrite sub1set.
Qed.

End Signs.
