(* The packets, boards and symmetries of 9x9 Sudoku. Rows, columns and digits
   count from 0, and 'I_9 is the type of the numbers 0 to 8. *)
From mathcomp Require Import all_ssreflect fingroup perm.
Set Implicit Arguments.
Unset Strict Implicit.

Definition digit := [finType of 'I_9].
Definition cell := [finType of 'I_9 * 'I_9]. (* row, column *)
Definition packet := [finType of cell * digit]. (* the digit is not in the cell *)

Definition row (c : cell) : nat := c.1.
Definition column (c : cell) : nat := c.2.
Definition box (c : cell) := (row c %/ 3, column c %/ 3).
Definition share_house a b := [|| row a == row b, column a == column b | box a == box b].

(* No digit stands twice in a row, a column or a box. *)
Definition obeys_rules (grid : {ffun cell -> digit}) :=
  [forall a, forall b, share_house a b && (grid a == grid b) ==> (a == b)].

(* A board has all the packets of each cell but one. *)
Definition packets_of (grid : {ffun cell -> digit}) :=
  [set k : packet | grid k.1 != k.2].
Definition sudoku : {set {set packet}} :=
  [set packets_of grid | grid in obeys_rules].

(* pair_perm p q takes (x, y) to (p x, q y). *)
Lemma pair_perm_inj (X Y : finType) (p : {perm X}) (q : {perm Y}) :
  injective (fun z => (p z.1, q z.2)).
Proof. by move=> [? ?] [? ?] [/perm_inj-> /perm_inj->]. Qed.
Definition pair_perm X Y p q := perm (@pair_perm_inj X Y p q).

Lemma turn_inj : injective (fun c : cell => (c.2, rev_ord c.1) : cell).
Proof.
by apply: (can_inj (g := fun c => (rev_ord c.2, c.1))) => -[i j]; rewrite /= rev_ordK.
Qed.

Local Notation swap i j := (tperm (@Ordinal 9 i isT) (@Ordinal 9 j isT)).
Definition on_cells (p : {perm cell}) : {perm packet} := pair_perm p 1%g.
Definition on_rows (p : {perm 'I_9}) := on_cells (pair_perm p 1%g).

(* r turns the grid clockwise: (row, column) goes to (column, 8 - row). *)
Definition r := on_cells (perm turn_inj).
Definition B12 := on_rows (swap 0 3 * swap 1 4 * swap 2 5)%g.
Definition R12 := on_rows (swap 0 1).
Definition relabel (p : {perm digit}) : {perm packet} := pair_perm 1%g p.

(* The Sudoku symmetry group, by the generators of Theorem 1.1. *)
Definition sudoku_group :=
  <<[set r; B12; R12] :|: [set relabel p | p : {perm digit}]>>%g.
