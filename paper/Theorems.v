(* Every result, stated in the words of Definitions.v and Sudoku.v. The other
   files hold only proofs. *)
From mathcomp Require Import all_ssreflect fingroup perm pgroup.
From Dejaku Require Import Variety Primitive Simple Conjecture Conjugation.
From Dejaku Require Import Feeding Signs SudokuFacts.
From Dejaku Require Import Definitions Sudoku.
Set Implicit Arguments.
Unset Strict Implicit.

Section AnyPacketsAndBoards.
Variables (K : finType) (boards : {set {set K}}).
Implicit Types (k : K) (P Q T S B : {set K}) (s t : {perm {set K}}).
Local Notation V := (V boards).
Local Notation consistent := (consistent boards).
Local Notation solving := (solving boards).
Local Notation triggers := (triggers boards).
Local Notation primitive := (primitive boards).
Local Notation simple := (simple boards).
Local Notation S3 := (S3 boards).

Theorem union_intersection P Q : V (P :|: Q) = V P :&: V Q.
Proof. exact: V_union. Qed.

Theorem theorem_3_1 : is_group solving.
Proof. exact: solving_group. Qed.

(* F(T,k) is invertible, and is a solving symmetry. *)
Theorem theorem_3_2 T k : k \notin T -> triggers T [set k] ->
  exists s, s =1 F T [set k] /\ solving s.
Proof.
move=> kT Tk; exists (toggle T k); split; first exact: toggleE.
exact: primitive_solving (toggle_primitive kT Tk).
Qed.

Theorem identity_not_primitive T : ~ primitive T 1%g.
Proof. exact: primitive_neq1. Qed.

Theorem primitives_not_closed T1 T2 T s t :
  primitive T1 s -> primitive T2 t -> ~ primitive T (s * t)%g.
Proof. exact: primitive_product. Qed.

(* The two descriptions of a simple symmetry in Definition 3.6 agree. *)
Theorem simple_formula T :
  (forall s, simple T s ->
     exists S, [/\ [disjoint S & T], triggers T S & s =1 F T S]) /\
  (forall S, S != set0 -> [disjoint S & T] -> triggers T S ->
     exists2 s, simple T s & s =1 F T S).
Proof. by split; [apply: simple_is_F | apply: F_is_simple]. Qed.

Theorem same_trigger_commute T s t :
  simple T s -> simple T t -> (s * t = t * s)%g.
Proof. exact: simple_commute. Qed.

Theorem theorem_3_3 may_trigger : is_group (S3 may_trigger).
Proof. exact: S3_group. Qed.

Theorem one_fell_swoop P B : V P = [set B] ->
  P = B \/ exists s, [/\ simple P s, s =1 F P (B :\: P) & s P = B].
Proof. exact: simple_solves. Qed.

(* First reading: any packet set may trigger. True. *)
Theorem conjecture_3_1 s : solving s <-> S3 any_set s.
Proof. by split; [apply: solving_S3 | apply: S3_solving]. Qed.

(* Second reading: only consistent sets may trigger. False, as soon as every
   board lacks a packet and two sets share a variety. *)
Theorem conjecture_3_1_consistent_false :
  (forall B, B \in boards -> 0 < #|~: B|) ->
  (exists P Q, P != Q /\ V P = V Q) ->
  exists s, solving s /\ ~ S3 consistent s.
Proof.
move=> lacks [P [Q [PQ same]]]; exists (tperm P Q).
by split=> [|/(S3_even lacks)]; [apply: swap_solving | rewrite odd_tperm PQ].
Qed.

(* Third reading: only consistent sets may trigger, and both groups act on
   packet puzzles only. True. What f does to other sets plays no part. *)
Theorem conjecture_3_1_puzzles (f : {set K} -> {set K}) :
  (forall P Q, consistent P -> consistent Q -> f P = f Q -> P = Q) /\
  (forall P, consistent P -> V (f P) = V P)
  <-> exists2 s, S3 consistent s & forall P, consistent P -> f P = s P.
Proof.
split=> [[] | [s /S3_solving sol fE]]; first exact: puzzles_S3.
by split=> [P Q cP cQ | P cP]; rewrite !fE //; [apply: perm_inj | apply: sol].
Qed.

(* pi F(T,S) pi^-1 = F(pi T, pi S); pi T triggers pi S; and pi s pi^-1 is a
   solving symmetry whenever s is. *)
Definition conjugates_deductions (pi : {perm K}) :=
  [/\ forall T S P, pi @: F T S (pi^-1%g @: P) = F (pi @: T) (pi @: S) P,
      forall T S, triggers T S -> triggers (pi @: T) (pi @: S)
    & forall s, solving s ->
        exists2 t, solving t & forall P, t P = pi @: s (pi^-1%g @: P)].

Theorem conjugation_law pi :
  preserves_boards boards pi -> conjugates_deductions pi.
Proof.
move=> keep.
by split; [apply: F_conjugate | apply: triggers_image | apply: solving_conjugate].
Qed.

(* The order of the product of two different maps F(T,S), neither of which is
   the identity. T need not even trigger S. *)
Theorem product_order T S T' S' s t :
  [disjoint S & T] -> [disjoint S' & T'] -> S != set0 -> S' != set0 ->
  s =1 F T S -> t =1 F T' S' -> s != t ->
  #[s * t]%g = match feeds S T', feeds S' T with
    | false, false => 2
    | true, true => if (#|T :\: T'| == 1) && (#|T' :\: T| == 1) then 3 else 6
    | _, _ => 4
    end.
Proof. exact: pair_order. Qed.

(* Such maps generate a 2-group exactly when feeding has no cycle. *)
Theorem two_group (I : finType) (T S : I -> {set K}) (s : I -> {perm {set K}}) :
  (forall i, s i =1 F (T i) (S i)) ->
  let feeding i j := feeds (S i) (T j) in
  (2.-group <<[set s i | i : I]>>)%g <-> forall i j, feeding i j -> ~~ connect feeding j i.
Proof.
move=> sE /=; split=> [two i j|]; last exact: acyclic_two_group.
exact: (two_group_acyclic sE two).
Qed.

(* To generate S on packet puzzles, a family needs some F(C - k, k) for every
   closed puzzle C that shares its variety. *)
Theorem largest_triggers_needed family P (C : {set K}) :
  consistent C -> (forall k, triggers C [set k] -> k \in C) -> P != C -> V P = V C ->
  whole_on_puzzles boards family -> exists2 k, k \in C & family (C :\ k) k.
Proof. exact: whole_needs_largest. Qed.

(* So if boards have m + 1 packets, triggers of m are needed, and are enough. *)
Theorem least_trigger_size m n P B : (forall C, C \in boards -> #|C| = m.+1) ->
  B \in boards -> P != B -> V P = V B ->
  whole_on_puzzles boards (at_most n) <-> m <= n.
Proof. exact: least_size. Qed.

(* And minimal triggers are never enough, if some board has three packets that
   any other board lacks. *)
Theorem minimal_triggers_fail B : B \in boards -> 1 < #|B| ->
  (forall C, C \in boards -> C != B -> 2 < #|B :\: C|) ->
  ~ whole_on_puzzles boards (minimal boards).
Proof. exact: minimal_not_whole. Qed.

End AnyPacketsAndBoards.

(* The rules of Sudoku.v are the paper's: exactly one of each digit in each row,
   column and box. *)
Theorem sudoku_rules grid : obeys_rules grid <-> forall a d,
  [/\ exists! b, row b = row a /\ grid b = d,
      exists! b, column b = column a /\ grid b = d
    & exists! b, box b = box a /\ grid b = d].
Proof. exact: rules_exactly_once. Qed.

Theorem sudoku_meets_conditions :
  [/\ #|packet| = 729,
      forall B, B \in sudoku -> #|~: B| = 81
    & exists P Q, [/\ P != Q, consistent sudoku P & V sudoku P = V sudoku Q]].
Proof.
split; [by rewrite !card_prod !card_ord | exact: board_lacks |].
exact: puzzles_share_variety.
Qed.

Theorem sudoku_conjecture_3_1_consistent_false :
  exists s, solving sudoku s /\ ~ S3 sudoku (consistent sudoku) s.
Proof.
have [_ lacks [P [Q [PQ _ same]]]] := sudoku_meets_conditions.
by apply: conjecture_3_1_consistent_false => [B /lacks-> |]; last exists P, Q.
Qed.

Theorem sudoku_minimal_triggers_fail : ~ whole_on_puzzles sudoku (minimal sudoku).
Proof. exact: sudoku_not_minimal. Qed.

Theorem sudoku_least_trigger_size n : whole_on_puzzles sudoku (at_most n) <-> 647 <= n.
Proof.
have [P [B [bB PB same]]] := board_shares_variety.
exact: (least_trigger_size n board_size bB PB same).
Qed.

Theorem sudoku_symmetries_preserve_boards :
  [/\ preserves_boards sudoku r,
      preserves_boards sudoku B12,
      preserves_boards sudoku R12
    & forall p, preserves_boards sudoku (relabel p)].
Proof.
exact: And4 r_preserves B12_preserves R12_preserves (@relabel_preserves).
Qed.

Theorem sudoku_conjugation_law pi :
  pi \in sudoku_group -> conjugates_deductions sudoku pi.
Proof. by move/group_preserves/conjugation_law. Qed.
