(* Varieties, triggers, and the group of solving symmetries. Definition 3.3
   speaks of packet puzzles only, but a bijection that keeps that finite family
   also keeps its complement, so a solving symmetry keeps V on every set. *)
From mathcomp Require Import all_ssreflect fingroup perm.
From Dejaku Require Import Definitions.
Set Implicit Arguments.
Unset Strict Implicit.

Section Variety.
Variables (K : finType) (boards : {set {set K}}).
Implicit Types (P Q T S B : {set K}) (s t : {perm {set K}}).
Local Notation V := (V boards).
Local Notation consistent := (consistent boards).
Local Notation triggers := (triggers boards).
Local Notation solving := (solving boards).

Lemma in_V B P : (B \in V P) = (B \in boards) && (P \subset B).
Proof. by rewrite inE. Qed.

Lemma V_union P Q : V (P :|: Q) = V P :&: V Q.
Proof. by apply/setP=> B; rewrite in_setI !in_V subUset andbACA andbb. Qed.

Lemma consistentP P :
  reflect (exists2 B, B \in boards & P \subset B) (consistent P).
Proof.
apply: (iffP (set0Pn _)) => [[B]|[B bB PB]]; last by exists B; rewrite in_V bB.
by rewrite in_V => /andP[]; exists B.
Qed.

Lemma consistent_subset P Q : P \subset Q -> consistent Q -> consistent P.
Proof.
move=> PQ /consistentP[B bB QB]; apply/consistentP.
by exists B => //; apply: subset_trans QB.
Qed.

Lemma triggersP T S :
  triggers T S <-> (forall B, B \in boards -> T \subset B -> S \subset B).
Proof.
split=> [/setP TS B bB TB | TS].
  by have := TS B; rewrite !in_V subUset bB TB.
apply/setP=> B; rewrite !in_V subUset.
by case bB: (B \in boards); case TB: (T \subset B); rewrite //= TS.
Qed.

Lemma triggers_weaken T T' S S' :
  T \subset T' -> S' \subset S -> triggers T S -> triggers T' S'.
Proof.
move=> TT' S'S /triggersP TS; apply/triggersP=> B bB T'B.
exact: subset_trans S'S (TS B bB (subset_trans TT' T'B)).
Qed.

Lemma triggers_union T S S' :
  triggers T S -> triggers T S' -> triggers T (S :|: S').
Proof.
move=> /triggersP TS /triggersP TS'; apply/triggersP=> B bB TB.
by rewrite subUset TS ?TS'.
Qed.

Lemma same_variety_triggers P Q : V P = V Q -> triggers P Q.
Proof. by move=> PQ; rewrite /Definitions.triggers V_union -PQ setIid. Qed.

Lemma solvingP s : solving s <-> forall P, V (s P) = V P.
Proof.
split=> [sol P | keep P _] //.
pose puzzles := [set P | consistent P].
have onto : s @: puzzles = puzzles.
  apply/eqP; rewrite eqEcard (card_imset _ (@perm_inj _ s)) leqnn andbT.
  apply/subsetP=> ? /imsetP[Q]; rewrite inE => cQ ->.
  by rewrite inE /Definitions.consistent sol.
have [/sol // | nP] := boolP (consistent P).
have : s P \notin puzzles by rewrite -onto (mem_imset _ _ (@perm_inj _ s)) inE.
by rewrite inE => /negPn/eqP->; move/negPn/eqP: nP.
Qed.

Lemma solving_group : is_group solving.
Proof.
split=> [P _ | s t /solvingP ks /solvingP kt P _ | s /solvingP ks P _].
- by rewrite perm1.
- by rewrite permM kt ks.
- by rewrite -ks permKV.
Qed.

Lemma swap_solving P Q : V P = V Q -> solving (tperm P Q).
Proof. by move=> PQ X _; case: tpermP => // ->. Qed.

End Variety.
