(* Sudoku meets the hypotheses of the general theorems. One board is built by
   shifting its rows; a clue of that board triggers a packet beside it, which
   gives two packet puzzles with one variety. A symmetry preserves the boards
   because it keeps which cells share a house. *)
From mathcomp Require Import all_ssreflect fingroup perm.
From Dejaku Require Import Definitions Variety Conjugation Signs Sudoku.
Set Implicit Arguments.
Unset Strict Implicit.

Implicit Types (grid : {ffun cell -> digit}) (a b : cell).

Lemma rulesP grid : reflect
  (forall a b, share_house a b -> grid a = grid b -> a = b) (obeys_rules grid).
Proof.
apply: (iffP forallP) => [rules a b ab same | rules a].
  by have /forallP/(_ b) := rules a; rewrite ab same eqxx => /eqP.
by apply/forallP=> b; apply/implyP=> /andP[ab /eqP/(rules a b ab)->].
Qed.

(* Nine cells with different digits hold every digit. *)
Lemma once_in_house (X : Type) (house : cell -> X) (member : 'I_9 -> cell) grid a d :
  obeys_rules grid -> (forall b c, house b = house c -> share_house b c) ->
  injective member -> (forall n, house (member n) = house a) ->
  exists! b, house b = house a /\ grid b = d.
Proof.
move=> /rulesP rules share inj inside.
have distinct : injective (grid \o member).
  by move=> m n same; apply/inj/rules => //; apply: share; rewrite !inside.
have /codomP[n ->] := injF_onto distinct d.
exists (member n); split=> // b [ba same].
by apply: rules => //; apply: share; rewrite inside.
Qed.

Lemma box_members a :
  exists2 member : 'I_9 -> cell, injective member & forall n, box (member n) = box a.
Proof.
pose nth_in_band (i : 'I_9) n : 'I_9 := inord (i %/ 3 * 3 + n).
have value i n : n < 3 -> nth_in_band i n = i %/ 3 * 3 + n :> nat.
  move=> n3; rewrite inordK // -(@ltn_divLR _ 3 3) //.
  by rewrite divnMDl // (divn_small n3) addn0 ltn_divLR.
have band i n : n < 3 -> nth_in_band i n %/ 3 = i %/ 3.
  by move=> n3; rewrite value // divnMDl // (divn_small n3) addn0.
exists (fun n : 'I_9 => (nth_in_band a.1 (n %/ 3), nth_in_band a.2 (n %% 3))) => [m n | n].
  move/(congr1 (fun c => (row c, column c))).
  rewrite /row /column /= !value ?ltn_divLR ?ltn_mod // => -[/addnI high /addnI low].
  by apply: ord_inj; rewrite (divn_eq m 3) high low -divn_eq.
by rewrite /box /row /column /= !band ?ltn_divLR ?ltn_mod.
Qed.

Lemma rules_exactly_once grid : obeys_rules grid <-> forall a d,
  [/\ exists! b, row b = row a /\ grid b = d,
      exists! b, column b = column a /\ grid b = d
    & exists! b, box b = box a /\ grid b = d].
Proof.
split=> [rules a d | once].
  have [member inj inside] := box_members a; split.
  - apply: (@once_in_house _ row (fun n => (a.1, n))) => // [b c | m n [] //].
    by rewrite /share_house => ->; rewrite eqxx.
  - apply: (@once_in_house _ column (fun n => (n, a.2))) => // [b c | m n [] //].
    by rewrite /share_house => ->; rewrite eqxx orbT.
  - apply: (@once_in_house _ box member) => // b c.
    by rewrite /share_house => ->; rewrite eqxx !orbT.
apply/rulesP=> a b house same; have [rows columns boxes] := once b (grid b).
by case/or3P: house => /eqP house; [case: rows | case: columns | case: boxes]
  => c [_ only]; rewrite -(only a) // -(only b).
Qed.

Lemma boardP B :
  reflect (exists2 grid, obeys_rules grid & B = packets_of grid) (B \in sudoku).
Proof. by rewrite /sudoku; apply: (iffP imsetP) => -[grid]; exists grid. Qed.

Lemma board_lacks B : B \in sudoku -> #|~: B| = 81.
Proof.
case/boardP=> grid _ ->.
have -> : ~: packets_of grid = [set (a, grid a) | a : cell].
  apply/setP=> -[a d]; rewrite !inE negbK /=.
  by apply/eqP/imsetP=> [<- | [b _ [-> ->]] //]; exists a.
by rewrite card_imset ?card_prod ?card_ord // => a b [].
Qed.

Lemma check_all (holds : pred nat) : all holds (iota 0 9) -> forall i : 'I_9, holds i.
Proof. by move=> /allP all9 i; rewrite all9 // mem_iota ltn_ord. Qed.

Definition shifted i j := 3 * i + i %/ 3 + j.
Definition shifted_grid : {ffun cell -> digit} :=
  [ffun a => Ordinal (@ltn_pmod (shifted (row a) (column a)) 9 isT)].

Lemma shifted_obeys_rules : obeys_rules shifted_grid.
Proof.
apply/rulesP=> -[i j] [m n] house; rewrite !ffunE => -[/eqP same]; apply/eqP.
move: house same; rewrite /share_house /box /row /column !xpair_eqE -!val_eqE /=.
pose fine i j m n := [|| i == m, j == n | (i %/ 3 == m %/ 3) && (j %/ 3 == n %/ 3)] ==>
  (shifted i j == shifted m n %[mod 9]) ==> (i == m) && (j == n).
have : all (fun i => all (fun j => all (fun m => all (fine i j m)
  (iota 0 9)) (iota 0 9)) (iota 0 9)) (iota 0 9) by vm_compute.
move/check_all/(_ i)/check_all/(_ j)/check_all/(_ m)/check_all/(_ n).
by move=> /implyP checked /checked/implyP.
Qed.

Definition clue a d := [set k : packet | (k.1 == a) && (k.2 != d)].

Lemma clue_subset a d grid : (clue a d \subset packets_of grid) = (grid a == d).
Proof.
apply/subsetP/eqP=> [/(_ (a, grid a)) | <- [b e]]; rewrite !inE /=.
  by rewrite !eqxx /=; case: eqP => // _ /(_ isT).
by case/andP=> /eqP->; rewrite eq_sym.
Qed.

Lemma clue_triggers a b d :
  share_house a b -> a != b -> triggers sudoku (clue a d) [set (b, d)].
Proof.
move=> house ab; apply/triggersP=> _ /boardP[grid /rulesP rules ->].
rewrite clue_subset sub1set inE /= => /eqP<-.
by apply: contraNneq ab => /esym/(rules a b house)->.
Qed.

Lemma puzzles_share_variety :
  exists P Q, [/\ P != Q, consistent sudoku P & V sudoku P = V sudoku Q].
Proof.
pose a : cell := (ord0, ord0); pose b : cell := (ord0, ord_max).
pose d := shifted_grid a; exists (clue a d), (clue a d :|: [set (b, d)]); split.
- by apply/eqP=> /setP/(_ (b, d)); rewrite in_setU set11 orbT inE.
- apply/consistentP; exists (packets_of shifted_grid); last by rewrite clue_subset.
  by apply/boardP; exists shifted_grid; first exact: shifted_obeys_rules.
- exact: clue_triggers.
Qed.

Lemma board_size B : B \in sudoku -> #|B| = 648.
Proof.
move/board_lacks=> lacks; apply: (@addIn 81).
by rewrite -{1}lacks cardsC !card_prod !card_ord.
Qed.

(* Each packet of a board is triggered by a clue in its row. *)
Lemma short_trigger B k : B \in sudoku -> k \in B ->
  exists T : {set packet}, [/\ T \subset B :\ k, #|T| <= 9 & triggers sudoku T [set k]].
Proof.
case/boardP=> grid /rules_exactly_once once ->; case: k => b d; rewrite inE /= => bd.
have [[a [[ab ad] _]] _ _] := once b d.
have apart : a != b by apply: contraNneq bd => <-; rewrite ad.
exists (clue a d); split.
- by rewrite subsetD1 clue_subset ad inE /= !eqxx andbF.
- apply: (@leq_trans #|setX [set a] [set: digit]|).
    by apply/subset_leq_card/subsetP=> k; rewrite !inE => /andP[->].
  by rewrite cardsX cards1 cardsT card_ord.
- by apply: clue_triggers; rewrite // /share_house ab eqxx.
Qed.

Lemma board_shares_variety :
  exists P B, [/\ B \in sudoku, P != B & V sudoku P = V sudoku B].
Proof.
have [B bB] : exists B, B \in sudoku.
  by have [P [_ [_ /consistentP[B bB _] _]]] := puzzles_share_variety; exists B.
have /card_gt0P[k kB] : 0 < #|B| by rewrite (board_size bB).
have [T [sub _ Tk]] := short_trigger bB kB; exists (B :\ k), B; split; first exact: bB.
  by apply: contraTneq kB => <-; rewrite setD11.
by rewrite (triggers_weaken sub (subxx _) Tk) setUC (setD1K kB).
Qed.

Lemma sudoku_not_minimal : ~ whole_on_puzzles sudoku (minimal sudoku).
Proof.
have [P [B [bB PB same]]] := board_shares_variety.
case/(whole_needs_board bB PB same)=> k kB least.
have [T [sub small Tk]] := short_trigger bB kB.
move: small (cardsD1 k B); rewrite (least T sub Tk) kB (board_size bB) add1n.
by move: #|_| => n small /succn_inj size; rewrite -size in small.
Qed.

Lemma pair_perm_preserves (p : {perm cell}) (q : {perm digit}) :
  (forall a b, share_house (p a) (p b) = share_house a b) ->
  preserves_boards sudoku (pair_perm p q).
Proof.
move=> houses _ /boardP[grid /rulesP rules ->]; apply/boardP.
exists [ffun a => q (grid (p^-1%g a))].
  apply/rulesP=> a b house; rewrite !ffunE => /perm_inj same.
  by apply/(@perm_inj _ p^-1%g)/rules => //; rewrite -houses !permKV.
apply/setP=> k; rewrite -(permKV (pair_perm p q) k).
move: ((pair_perm p q)^-1%g k) => {}k.
rewrite in_image permK !inE [pair_perm p q k]permE /= ffunE permK.
by rewrite (inj_eq (@perm_inj _ q)).
Qed.

Lemma on_rows_preserves (p : {perm 'I_9}) :
  (forall i j, (p i %/ 3 == p j %/ 3) = (i %/ 3 == j %/ 3)) ->
  preserves_boards sudoku (on_rows p).
Proof.
move=> bands; apply: pair_perm_preserves => a b.
rewrite ![pair_perm _ _ _]permE !perm1 /share_house /box /row /column /=.
by rewrite !xpair_eqE bands !val_eqE (inj_eq (@perm_inj _ p)).
Qed.

Local Ltac each_of_nine := case; do 9?case=> //; move=> ?.

Lemma r_preserves : preserves_boards sudoku r.
Proof.
have bands : forall i j : 'I_9,
    (rev_ord i %/ 3 == rev_ord j %/ 3) = (i %/ 3 == j %/ 3).
  by each_of_nine; each_of_nine.
apply: pair_perm_preserves => a b; rewrite !permE /share_house /box /row /column.
by rewrite !xpair_eqE bands !val_eqE (inj_eq rev_ord_inj) orbCA andbC.
Qed.

Lemma B12_preserves : preserves_boards sudoku B12.
Proof.
apply: on_rows_preserves => i j; rewrite !permM !permE; move: i j.
by each_of_nine; each_of_nine.
Qed.

Lemma R12_preserves : preserves_boards sudoku R12.
Proof.
apply: on_rows_preserves => i j; rewrite !permE; move: i j.
by each_of_nine; each_of_nine.
Qed.

Lemma relabel_preserves p : preserves_boards sudoku (relabel p).
Proof. by apply: pair_perm_preserves => a b; rewrite !perm1. Qed.

Lemma group_preserves pi : pi \in sudoku_group -> preserves_boards sudoku pi.
Proof.
apply: generated_preserve => {}pi.
case/setUP=> [/setUP[/set2P[]-> | /set1P->] | /imsetP[p _ ->]].
- exact: r_preserves.
- exact: B12_preserves.
- exact: R12_preserves.
- exact: relabel_preserves.
Qed.
