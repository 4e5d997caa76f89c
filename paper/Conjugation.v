(* Déjà vu. A permutation of packets that preserves the boards carries each
   variety to a variety, so it carries triggers to triggers and solving
   symmetries to solving symmetries. *)
From mathcomp Require Import all_ssreflect fingroup perm.
From Dejaku Require Import Definitions Variety Primitive.
Set Implicit Arguments.
Unset Strict Implicit.

Section Image.
Variable K : finType.
Implicit Types (P Q T S : {set K}) (pi : {perm K}).

Lemma in_image pi P k : (k \in pi @: P) = (pi^-1%g k \in P).
Proof. by rewrite -{1}(permKV pi k) (mem_imset _ _ (@perm_inj _ pi)). Qed.

Lemma imageK pi P : pi^-1%g @: (pi @: P) = P.
Proof. by apply/setP=> k; rewrite !in_image invgK permK. Qed.

Lemma imageKV pi P : pi @: (pi^-1%g @: P) = P.
Proof. by rewrite -{1}[pi]invgK imageK. Qed.

Lemma image_inj pi P Q : pi @: P = pi @: Q -> P = Q.
Proof. by move=> same; rewrite -(imageK pi P) same imageK. Qed.

Lemma image_subset pi P Q : (pi @: P \subset Q) = (P \subset pi^-1%g @: Q).
Proof.
by apply/idP/idP=> [/(imsetS pi^-1%g) | /(imsetS pi)]; rewrite ?imageK ?imageKV.
Qed.

Lemma F_conjugate pi T S P :
  pi @: F T S (pi^-1%g @: P) = F (pi @: T) (pi @: S) P.
Proof.
apply/setP=> k; rewrite in_image !in_F !in_image image_subset.
by rewrite invgK permKV.
Qed.

End Image.

Section Conjugation.
Variables (K : finType) (boards : {set {set K}}).
Implicit Types (P T S B : {set K}) (pi : {perm K}) (s : {perm {set K}}).
Local Notation preserves_boards := (preserves_boards boards).

Lemma generated_preserve (A : {set {perm K}}) :
  (forall pi, pi \in A -> preserves_boards pi) ->
  forall pi, pi \in <<A>>%g -> preserves_boards pi.
Proof.
move=> keep _ /gen_prodgP[n [word inA ->]].
apply: (big_ind preserves_boards) => [B | p q kp kq B /kp/kq | i _].
- by rewrite (eq_imset _ (@perm1 _)) imset_id.
- by rewrite (eq_imset _ (permM p q)) (imset_comp q p).
- exact/keep/inA.
Qed.

Lemma inverse_preserves pi : preserves_boards pi -> preserves_boards pi^-1%g.
Proof.
move=> keep; apply: (@generated_preserve [set pi]) => [_ /set1P-> //|].
by rewrite groupV mem_gen ?set11.
Qed.

Variable pi : {perm K}.
Hypothesis keep : preserves_boards pi.

Lemma in_V_image P B :
  (B \in V boards (pi @: P)) = (pi^-1%g @: B \in V boards P).
Proof.
rewrite !in_V image_subset; congr (_ && _).
by apply/idP/idP=> [/(inverse_preserves keep) | /keep]; rewrite ?imageKV.
Qed.

Lemma triggers_image T S :
  triggers boards T S -> triggers boards (pi @: T) (pi @: S).
Proof. by move=> TS; apply/setP=> B; rewrite -imsetU !in_V_image TS. Qed.

Lemma solving_conjugate s : solving boards s ->
  exists2 t, solving boards t & forall P, t P = pi @: s (pi^-1%g @: P).
Proof.
move=> /solvingP sol.
have inj : injective (fun P => pi @: s (pi^-1%g @: P)).
  by move=> P Q /image_inj/perm_inj/image_inj.
exists (perm inj) => [P _ | P]; rewrite permE //.
by apply/setP=> B; rewrite in_V_image sol -in_V_image imageKV.
Qed.

End Conjugation.
