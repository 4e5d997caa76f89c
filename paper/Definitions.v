(* Section 3 of Arnold, Chapman and Rupert, "How Do YOU Solve Sudoku?", for any
   finite set K of packets and any family of boards. Numbers are the paper's. *)
From mathcomp Require Import all_ssreflect fingroup perm.
Set Implicit Arguments.
Unset Strict Implicit.

Section Definitions.
Variables (K : finType) (boards : {set {set K}}).
(* {perm {set K}} is the paper's group of all invertible maps on packet sets.
   MathComp's s * t does s first; the paper writes that product t s. *)
Implicit Types (P T S B : {set K}) (s t : {perm {set K}}).
Implicit Types (A : {perm {set K}} -> Prop) (may_trigger : pred {set K}).

(* 3.1, 3.2. The consistent sets are the packet puzzles; on others V is empty. *)
Definition V P := [set B in boards | P \subset B].
Definition consistent P := V P != set0.

(* 3.3 *)
Definition solving s := forall P, consistent P -> V (s P) = V P.

(* 3.4 *)
Definition triggers T S := V T = V (T :|: S).

(* 3.5 *)
Definition F T S P := if T \subset P then (P :\: S) :|: (S :\: P) else P.
Definition primitive T s :=
  exists k, [/\ k \notin T, triggers T [set k] & s =1 F T [set k]].

(* 3.6. A composition has one or more factors, all from A. *)
Inductive composition A : {perm {set K}} -> Prop :=
| Factor s : A s -> composition A s
| Compose s t : composition A s -> composition A t -> composition A (s * t)%g.
Definition simple T := composition (primitive T).

(* Theorem 3.3's set. The paper leaves open whether an inconsistent set may
   trigger, so may_trigger is either any_set or consistent. *)
Definition any_set P := true.
Definition S3 may_trigger s :=
  s = 1%g \/ composition (fun t => exists2 T, may_trigger T & simple T t) s.

Definition is_group A :=
  [/\ A 1%g, forall s t, A s -> A t -> A (s * t)%g & forall s, A s -> A s^-1%g].

(* Section 4. A permutation pi of packets takes the set P to pi @: P. *)
Definition preserves_boards (pi : {perm K}) :=
  forall B, B \in boards -> pi @: B \in boards.

(* The rest is ours. F(T,S) feeds F(T',S') if S meets T'. *)
Definition feeds S T' := ~~ [disjoint S & T'].

(* The products of those primitives F(T,k) that belong to a family. *)
Inductive generated_by (family : {set K} -> K -> Prop) : {perm {set K}} -> Prop :=
| NoFactor : generated_by family 1%g
| NextFactor T k s t : family T k -> k \notin T -> triggers T [set k] ->
    s =1 F T [set k] -> generated_by family t -> generated_by family (s * t)%g.

(* The family generates all of S on packet puzzles. *)
Definition whole_on_puzzles family := forall s, solving s ->
  exists2 t, generated_by family t & forall P, consistent P -> s P = t P.

Definition minimal T k := forall T', T' \subset T -> triggers T' [set k] -> T' = T.
Definition at_most n T (k : K) := #|T| <= n.

End Definitions.
Arguments any_set {K}.
