(* Simple symmetries and their compositions. Definition 3.6 gives a simple
   symmetry both as a composition of primitives and by the formula F(T,S); the
   two agree when S is disjoint from T. Since each primitive is its own inverse,
   the compositions form a group. *)
From mathcomp Require Import all_ssreflect fingroup perm.
From Dejaku Require Import Definitions Variety Primitive.
Set Implicit Arguments.
Unset Strict Implicit.

Lemma set_ind (K : finType) (holds : {set K} -> Prop) :
  holds set0 ->
  (forall k (S : {set K}), k \notin S -> holds S -> holds (k |: S)) ->
  forall S, holds S.
Proof.
move=> empty add S; have [n] := ubnP #|S|; elim: n S => // n IH S.
have [-> // | [k kS]] := set_0Vmem S; rewrite (cardsD1 k) kS => /IH rest.
by rewrite -(setD1K kS); apply: add rest; rewrite setD11.
Qed.

Section Simple.
Variables (K : finType) (boards : {set {set K}}).
Implicit Types (P T S B X : {set K}) (s t : {perm {set K}}).
Local Notation triggers := (triggers boards).
Local Notation primitive := (primitive boards).
Local Notation simple := (simple boards).
Local Notation S3 := (S3 boards).

Lemma F_compose T S S' X : [disjoint S & T] ->
  F T S' (F T S X) = F T [set j | (j \in S) (+) (j \in S')] X.
Proof.
move=> ST; apply/setP=> j; rewrite !in_F inE.
suff -> : (T \subset F T S X) = (T \subset X) by rewrite andb_addl addbA.
by apply/subsetP/subsetP=> TX i iT; have := TX i iT;
  rewrite in_F (disjointFl ST iT) addbF.
Qed.

Lemma simple_is_F T s : simple T s ->
  exists S, [/\ [disjoint S & T], triggers T S & s =1 F T S].
Proof.
elim=> {s} [s [k [kT Tk sE]] | s t _ [S [ST TS sE]] _ [S' [S'T TS' tE]]].
  by exists [set k]; rewrite disjoints1.
pose D := [set j | (j \in S) (+) (j \in S')].
have sub : D \subset S :|: S'.
  by apply/subsetP=> j; rewrite !inE; case: (j \in S).
exists D; split=> [||X]; last by rewrite permM sE tE F_compose.
  by apply: disjointWl sub _; rewrite disjoints_subset subUset -!disjoints_subset ST.
exact: triggers_weaken sub (triggers_union TS TS').
Qed.

Lemma F_is_simple T S : S != set0 -> [disjoint S & T] -> triggers T S ->
  exists2 s, simple T s & s =1 F T S.
Proof.
elim/set_ind: S => [|k S kS IH _]; first by rewrite eqxx.
rewrite disjoints_subset subUset sub1set inE -disjoints_subset => /andP[kT ST] TS.
have first : simple T (toggle T k).
  by apply/Factor/toggle_primitive => //; apply: triggers_weaken TS; rewrite ?subsetUl.
have [-> | /IH[] //] := eqVneq S set0.
- by exists (toggle T k); rewrite // setU0; apply: toggleE.
- by apply: triggers_weaken TS; rewrite ?subsetUr.
move=> s Ts sE; exists (s * toggle T k)%g => [|X]; first exact: Compose.
rewrite permM sE toggleE // F_compose //; congr (F _ _ _); apply/setP=> j.
by rewrite !inE; case: eqP => [->|_]; rewrite ?(negPf kS) ?addbF.
Qed.

Lemma simple_commute T s t : simple T s -> simple T t -> (s * t = t * s)%g.
Proof.
move=> /simple_is_F[S [ST _ sE]] /simple_is_F[S' [S'T _ tE]].
apply/permP=> X; rewrite !permM !sE !tE !F_compose //; congr (F _ _ _).
by apply/setP=> j; rewrite !inE addbC.
Qed.

Lemma simple_solves P B : V boards P = [set B] ->
  P = B \/ exists s, [/\ simple P s, s =1 F P (B :\: P) & s P = B].
Proof.
move=> VP; have /andP[_ PB] : (B \in boards) && (P \subset B).
  by rewrite -in_V VP set11.
have [BP | BP] := boolP (B \subset P); first by left; apply/eqP; rewrite eqEsubset PB.
have [|||s Ps sE] := @F_is_simple P (B :\: P).
- by rewrite setD_eq0.
- by rewrite disjoints_subset setDE subsetIr.
- apply/triggersP=> C bC PC; have : C \in V boards P by rewrite in_V bC.
  by rewrite VP => /set1P->; apply: subsetDl.
right; exists s; split=> //; apply/setP=> j; rewrite sE in_F subxx inE andbT.
by case jP: (j \in P); rewrite //= (subsetP PB).
Qed.

Variable may_trigger : pred {set K}.

Lemma S3_one : S3 may_trigger 1%g.
Proof. by left. Qed.

Lemma S3_primitive T s : may_trigger T -> primitive T s -> S3 may_trigger s.
Proof. by move=> mT Ts; right; apply: Factor; exists T => //; apply: Factor. Qed.

Lemma S3_mul s t : S3 may_trigger s -> S3 may_trigger t -> S3 may_trigger (s * t)%g.
Proof.
case=> [-> | cs]; first by rewrite mul1g.
by case=> [-> | ct]; right; [rewrite mulg1 | apply: Compose].
Qed.

Lemma S3_ind (holds : {perm {set K}} -> Prop) :
  holds 1%g ->
  (forall T s, may_trigger T -> primitive T s -> holds s) ->
  (forall s t, holds s -> holds t -> holds (s * t)%g) ->
  forall s, S3 may_trigger s -> holds s.
Proof.
move=> one base mul s [-> // |]; elim=> {s} [s [T mT] | s t _ hs _ ht].
  by elim=> {s} [s | s t _ hs _ ht]; [apply: base mT | apply: mul].
exact: mul.
Qed.

Lemma S3_group : is_group (S3 may_trigger).
Proof.
split; [exact: S3_one | exact: S3_mul | apply: S3_ind].
- by rewrite invg1; apply: S3_one.
- move=> T s mT Ts; suff -> : s^-1%g = s by apply: S3_primitive Ts.
  have [k [_ _ ->]] := primitive_toggle Ts; apply/permP=> X.
  by apply: (canLR (permK _)); rewrite toggle_ifK.
- by move=> s t hs ht; rewrite invMg; apply: S3_mul.
Qed.

Lemma S3_solving s : S3 may_trigger s -> solving boards s.
Proof.
have [one mul _] := solving_group boards.
by apply: S3_ind => // T t _; apply: primitive_solving.
Qed.

End Simple.
