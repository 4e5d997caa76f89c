(* What feeding says about the group of some maps F(T,S). No board is needed.

   Two maps. They move X only among X, X + S, X + S' and X + S + S', where + is
   the symmetric difference. So the powers of their product can be computed from
   four truth values: whether each trigger is present before and after the other
   map's packets are toggled.

   No cycle. The packets then have levels, and each element toggles a packet by
   looking at lower levels only. So squaring an element fixes one more level.

   A cycle. In a smallest one each map is fed by exactly one other. Their packets
   span an even number of sets, of which the maps fix exactly one. A 2-group
   cannot do that. *)
From mathcomp Require Import all_ssreflect fingroup perm action cyclic pgroup sylow.
From Dejaku Require Import Definitions Primitive.
Set Implicit Arguments.
Unset Strict Implicit.

Section Shift.
Variable K : finType.
Implicit Types (T S X : {set K}) (a b : bool).

Definition shift S a X := [set j | (j \in X) (+) ((j \in S) && a)].

Lemma F_shift T S X : F T S X = shift S (T \subset X) X.
Proof. by apply/setP=> j; rewrite in_F inE. Qed.

Lemma shift_false S X : shift S false X = X.
Proof. by apply/setP=> j; rewrite inE andbF addbF. Qed.

Lemma shift_twice S a b X : shift S a (shift S b X) = shift S (b (+) a) X.
Proof. by apply/setP=> j; rewrite !inE andb_addr addbA. Qed.

Lemma shiftC S S' a b X : shift S a (shift S' b X) = shift S' b (shift S a X).
Proof. by apply/setP=> j; rewrite !inE addbAC. Qed.

Lemma subset_shift T S a X :
  [disjoint S & T] -> (T \subset shift S a X) = (T \subset X).
Proof.
by move=> ST; apply/subsetP/subsetP=> TX j jT; have := TX j jT;
  rewrite inE (disjointFl ST jT) addbF.
Qed.

Lemma feedsP S T : reflect (exists2 j, j \in S & j \in T) (feeds S T).
Proof.
rewrite /feeds -setI_eq0; apply: (iffP (set0Pn _)) => -[j].
  by case/setIP; exists j.
by exists j; apply/setIP.
Qed.

Lemma fed_once T S X : feeds S T -> ~~ ((T \subset X) && (T \subset shift S true X)).
Proof.
case/feedsP=> j jS jT; apply/andP=> -[/subsetP/(_ j jT) jX /subsetP/(_ j jT)].
by rewrite inE jX jS.
Qed.

End Shift.

(* An element of a group has order n if n is its first power that is 1. *)
Lemma order_is (G : finGroupType) (g : G) n : 0 < n -> (g ^+ n = 1)%g ->
  all (fun m => (m %| n) ==> (g ^+ m != 1)%g) (iota 1 n.-1) -> #[g]%g = n.
Proof.
move=> n0 /eqP; rewrite -order_dvdn => divides /allP/(_ #[g]%g).
rewrite divides expg_order eqxx mem_iota order_gt0 add1n prednK //= => large.
by apply/eqP; rewrite eqn_leq dvdn_leq //= leqNgt; apply/negP=> /large.
Qed.

Section TwoMaps.
Variables (K : finType) (T S T' S' : {set K}) (s t : {perm {set K}}).
Hypotheses (ST : [disjoint S & T]) (ST' : [disjoint S' & T']).
Hypotheses (sE : s =1 F T S) (tE : t =1 F T' S').
Implicit Types (X : {set K}).

Let at_state X (ab : bool * bool) := shift S ab.1 (shift S' ab.2 X).
Let step (on on_after on' on_after' : bool) (ab : bool * bool) :=
  let a := ab.1 (+) (if ab.2 then on_after else on) in
  (a, ab.2 (+) (if a then on_after' else on')).

Lemma power_state n X : ((s * t) ^+ n)%g X = at_state X (iter n
  (step (T \subset X) (T \subset shift S' true X) (T' \subset X) (T' \subset shift S true X))
  (false, false)).
Proof.
elim: n => [|n IH]; first by rewrite perm1 /at_state !shift_false.
rewrite expgSr !permM IH /=; case: (iter _ _ _) => a b {IH}; rewrite /at_state /=.
have -> : s (shift S a (shift S' b X)) = shift S (a (+) (T \subset shift S' b X)) (shift S' b X).
  by rewrite sE F_shift subset_shift // shift_twice.
rewrite tE F_shift [shift S _ (shift S' b X)]shiftC subset_shift // shift_twice [LHS]shiftC.
by case: b; rewrite ?shift_false; case: (a (+) _); rewrite ?shift_false.
Qed.

Lemma state_zero X : at_state X (false, false) = X.
Proof. by rewrite /at_state !shift_false. Qed.

Lemma moved n X j :
  (j \in ((s * t) ^+ n)%g X) != (j \in X) -> ((s * t) ^+ n != 1)%g.
Proof. by apply: contra => /eqP->; rewrite perm1. Qed.

Lemma order_neither : s != t -> ~~ feeds S T' -> ~~ feeds S' T -> #[(s * t)%g]%g = 2.
Proof.
move=> st /negPn d /negPn d'; apply: order_is => //=.
  apply/permP=> X; rewrite power_state perm1 !subset_shift //.
  by case: (T \subset X); case: (T' \subset X); rewrite state_zero.
rewrite andbT expg1; apply: contra st => /eqP one; apply/eqP/permP=> X.
apply: (@perm_inj _ t); rewrite -permM one perm1 !tE !F_shift subset_shift //.
by rewrite shift_twice addbb shift_false.
Qed.

Lemma order_one : S' != set0 -> feeds S T' -> ~~ feeds S' T -> #[(s * t)%g]%g = 4.
Proof.
move=> /set0Pn[j jS'] f /negPn d.
have two : ((s * t) ^+ 2 != 1)%g.
  apply: (@moved _ setT j); have := fed_once setT f.
  rewrite power_state (subset_shift _ _ d) !subsetT /= => /negPf->.
  by rewrite !inE jS' andbF.
apply: order_is => //=.
  apply/permP=> X; rewrite power_state perm1 (subset_shift _ _ d).
  by case: (T \subset X); case: (T' \subset X); case: (T' \subset _); rewrite state_zero.
by rewrite two !andbT; apply: contra two; rewrite expg1 => /eqP->; rewrite expg1n.
Qed.

(* Whether F(T,S) moves anything in the orbit of X. *)
Definition active (T S' X : {set K}) := (T \subset X) || (T \subset shift S' true X).

Lemma active_shift (U R R' X : {set K}) :
  [disjoint R & U] -> active U R' (shift R true X) = active U R' X.
Proof. by move=> d; rewrite /active shiftC !(subset_shift _ _ d). Qed.

Lemma order_both : feeds S T' -> feeds S' T -> #[(s * t)%g]%g =
  if [forall X, active T S' X == active T' S X] then 3 else 6.
Proof.
move=> f f'; have /feedsP[j jS jT'] := f; have /feedsP[j' jS' jT] := f'.
have jnS' := disjointFl ST' jT'; have jnS := disjointFl ST jT.
have top n : n \in [:: 1; 2] -> ((s * t) ^+ n != 1)%g.
  have := fed_once setT f; have := fed_once setT f'; rewrite !subsetT /=.
  move=> /negPf off /negPf off'; rewrite !inE => /pred2P[]->.
    by apply: (@moved _ setT j); rewrite power_state off off' !subsetT !inE jS jnS'.
  by apply: (@moved _ setT j'); rewrite power_state off off' !subsetT !inE jS' jnS.
case: ifPn => [/forallP alike | /forallPn[Y unlike]]; apply: order_is => //=.
- apply/permP=> X; move: (alike X) (fed_once X f) (fed_once X f').
  rewrite power_state perm1 /active.
  by do 4!case: (_ \subset _); rewrite //= state_zero.
- by rewrite top.
- apply/permP=> X; move: (fed_once X f) (fed_once X f'); rewrite power_state perm1.
  by do 4!case: (_ \subset _); rewrite //= state_zero.
rewrite (top 1) // (top 2) //= andbT; apply: contra unlike => /eqP/permP cube.
have both X : (T \subset X -> active T' S X) /\ (T' \subset X -> active T S' X).
  have /setP same := cube X; move: (same j) (same j').
  rewrite power_state perm1 /active !inE jS jS' jnS jnS'.
  by do 4!case: (_ \subset _); case: (j \in X); case: (j' \in X).
apply/eqP; apply/idP/idP=> /orP[].
- by case: (both Y).
- by case: (both (shift S' true Y)); rewrite (active_shift _ _ ST').
- by case: (both Y).
- by case: (both (shift S true Y)); rewrite (active_shift _ _ ST).
Qed.

End TwoMaps.

Section Alike.
Variable K : finType.
Implicit Types (T S X : {set K}).

Lemma activeE T S' X j : j \in S' -> j \in T -> T :\: S' = T :\ j ->
  active T S' X = (T :\ j \subset X).
Proof.
move=> jS' jT rest; rewrite /active -{1 2}(setD1K jT) !subUset !sub1set inE jS'.
rewrite subset_shift; first by case: (j \in X); rewrite ?orbF.
by rewrite -rest disjoint_sym disjoints_subset setDE subsetIr.
Qed.

(* The sets T - S' and T - S' + j show that the triggers differ in little. *)
Lemma alike_one T S T' S' : [disjoint S & T] -> [disjoint S' & T'] -> feeds S' T ->
  (forall X, active T S' X = active T' S X) -> #|T :\: T'| = 1.
Proof.
move=> ST ST' /feedsP[j jS' jT] alike; apply/eqP/cards1P; exists j.
have jT' := disjointFr ST' jS'.
apply/setP=> i; rewrite !inE; have [-> | ij] := eqVneq i j; first by rewrite jT jT'.
apply/andP=> -[iT' iT].
have : active T S' [set~ i] by rewrite alike /active subsetC sub1set inE iT'.
case/orP=> /subsetP sub; first by have := sub i iT; rewrite !inE eqxx.
by have := sub j jT; rewrite !inE jS' eq_sym ij.
Qed.

Lemma one_apart T S' T' : [disjoint S' & T'] -> feeds S' T -> #|T :\: T'| = 1 ->
  forall X, active T S' X = (T :&: T' \subset X).
Proof.
move=> ST' /feedsP[j jS' jT] /eqP/cards1P[i /setP only] X.
have := only j; rewrite !inE jT (disjointFr ST' jS') => /esym/eqP ji.
rewrite -{i}ji in only.
have common : T :&: T' = T :\ j.
  by apply/setP=> i; have := only i; rewrite !inE => <-; case: (i \in T); case: (i \in T').
rewrite common; apply: activeE => //; apply/setP=> i; have := only i; rewrite !inE.
have [-> _ | _] := eqVneq i j; first by rewrite jS'.
by case: (i \in T); rewrite ?andbF // andbT => /negbFE/(disjointFl ST')->.
Qed.

Lemma alikeE T S T' S' : [disjoint S & T] -> [disjoint S' & T'] ->
  feeds S T' -> feeds S' T ->
  [forall X, active T S' X == active T' S X] = (#|T :\: T'| == 1) && (#|T' :\: T| == 1).
Proof.
move=> ST ST' f f'; apply/eqfunP/andP=> [alike | [/eqP one /eqP one'] X].
  by rewrite (alike_one ST ST' f' alike) (alike_one ST' ST f (fun X => esym (alike X))).
by rewrite (one_apart ST' f' one) (one_apart ST f one') setIC.
Qed.

Lemma pair_order T S T' S' (s t : {perm {set K}}) :
  [disjoint S & T] -> [disjoint S' & T'] -> S != set0 -> S' != set0 ->
  s =1 F T S -> t =1 F T' S' -> s != t ->
  #[(s * t)%g]%g = match feeds S T', feeds S' T with
    | false, false => 2
    | true, true => if (#|T :\: T'| == 1) && (#|T' :\: T| == 1) then 3 else 6
    | _, _ => 4
    end.
Proof.
move=> ST ST' S0 S0' sE tE st.
have [f | f] := boolP (feeds S T'); have [f' | f'] := boolP (feeds S' T).
- by rewrite (order_both ST ST' sE tE f f') alikeE.
- exact: order_one ST ST' sE tE S0' f f'.
- by rewrite -(orderJ _ s) conjgE -mulgA mulKg (order_one ST' ST tE sE S0 f' f).
- exact: order_neither ST ST' sE tE st f f'.
Qed.

End Alike.

Section Family.
Variables (K I : finType) (T S : I -> {set K}) (s : I -> {perm {set K}}).
Hypothesis sE : forall i, s i =1 F (T i) (S i).
Implicit Types (X Y : {set K}) (i j : I) (g : {perm {set K}}) (C U : {set I}).

Let feeding : rel I := fun i j => feeds (S i) (T j).
Let G := <<[set s i | i : I]>>%G.

Section Levels.
Variable level : K -> nat.
Hypothesis rises : forall i p q, p \in T i -> q \in S i -> level p < level q.

Let agree n X Y := forall p, level p < n -> (p \in X) = (p \in Y).

Lemma looks_below g : g \in G -> forall q X Y,
  agree (level q) X Y -> (q \in g X) (+) (q \in X) = (q \in g Y) (+) (q \in Y).
Proof.
case/gen_prodgP=> n [c gens ->]; elim/big_ind: _ => [q X Y _ | u v hu hv q X Y XY | m _].
- by rewrite !perm1 !addbb.
- have uXY : agree (level q) (u X) (u Y).
    move=> p pq; apply: (@addIb (p \in X)); rewrite [in RHS](XY p pq).
    by apply: hu => r rp; apply/XY/(ltn_trans rp).
  have := congr2 addb (hv q _ _ uXY) (hu q _ _ XY).
  by rewrite !permM !addbA !addbK.
have /imsetP[i _ ->] := gens m => q X Y XY.
rewrite !sE !in_F (addbC (q \in X)) (addbC (q \in Y)) !addbK; case qS: (q \in S i) => //=.
by apply/subsetP/subsetP=> sub p pT; have := sub p pT; rewrite XY // (rises pT qS).
Qed.

Lemma fixes_levels g n X : g \in G -> agree n ((g ^+ (2 ^ n))%g X) X.
Proof.
move=> Gg; elim: n X => // n IH X q qn; rewrite expnSr expgM expgS expg1 permM.
set h := (g ^+ _)%g; have Gh : h \in G by apply: groupX.
have := looks_below Gh (fun p pq => IH X p (leq_trans pq qn)).
by rewrite -/h addbC => /addbI.
Qed.

Lemma levels_two_group : (2.-group G)%g.
Proof.
apply/pgroupP=> p prime_p /(Cauchy prime_p)[g Gg order_g].
have : #[g]%g %| 2 ^ (\max_q level q).+1.
  rewrite order_dvdn; apply/eqP/permP=> X; apply/setP=> q.
  by rewrite perm1 fixes_levels // ltnS leq_bigmax.
by rewrite order_g Euclid_dvdX // dvdn_prime2 // andbT.
Qed.

End Levels.

Lemma acyclic_two_group :
  (forall i j, feeding i j -> ~~ connect feeding j i) -> (2.-group G)%g.
Proof.
move=> acyclic; pose height j := #|[set i | connect feeding i j]|.
apply: (@levels_two_group (fun q => \max_(i | q \in S i) height i)) => j p q pT qS.
apply: leq_trans (@leq_bigmax_cond _ (fun i => q \in S i) height j qS).
have tall : 0 < height j by apply/card_gt0P; exists j; rewrite inE.
rewrite -(prednK tall) ltnS; apply/bigmax_leqP=> i pS; rewrite -ltnS prednK //.
have ij : feeding i j by apply/feedsP; exists p.
apply/proper_card/properP; split; last by exists j; rewrite inE ?acyclic.
by apply/subsetP=> m; rewrite !inE => /connect_trans; apply; apply: connect1.
Qed.

Section Cycle.
Variables (C : {set I}) (feeder : I -> I).
Hypothesis onto : feeder @: C = C.
Hypothesis only : {in C &, forall i j, feeding i j = (i == feeder j)}.

(* All packets, with those of the maps in U toggled. *)
Let state U := [set p | ~~ \big[addb/false]_(i in U) (p \in S i)].

Lemma feeder_in j : j \in C -> feeder j \in C.
Proof. by move=> jC; rewrite -onto imset_f. Qed.

Lemma in_state U j p : U \subset C -> j \in C -> p \in T j ->
  (p \in state U) = ~~ ((feeder j \in U) && (p \in S (feeder j))).
Proof.
move=> /subsetP UC jC pT; rewrite inE big_mkcond (bigD1 (feeder j)) //= big1 ?addbF //.
move=> i; case: ifP => // /UC iC; rewrite -only //; apply: contraNF => pS.
by apply/feedsP; exists p.
Qed.

Lemma trigger_in_state U j :
  U \subset C -> j \in C -> (T j \subset state U) = (feeder j \notin U).
Proof.
move=> UC jC; apply/subsetP/idP=> [sub | out p pT]; last first.
  by rewrite (in_state UC jC pT) (negPf out).
have /feedsP[p pS pT] : feeding (feeder j) j by rewrite only ?feeder_in.
by have := sub p pT; rewrite (in_state UC jC pT) pS andbT.
Qed.

Lemma state_inj : {in powerset C &, injective state}.
Proof.
move=> U W; rewrite !powersetE => UC WC same; apply/setP=> i.
have [| iC] := boolP (i \in C); last first.
  by rewrite (contraNF (subsetP UC i)) // (contraNF (subsetP WC i)).
rewrite -onto => /imsetP[j jC ->]; apply: negb_inj.
by rewrite -!trigger_in_state // same.
Qed.

Lemma state_step U j : U \subset C -> j \in C ->
  s j (state U) \in state @: powerset C.
Proof.
move=> UC jC; rewrite sE F_shift; case: (_ \subset _); last first.
  by rewrite shift_false imset_f ?powersetE.
apply/imsetP; have [jU | jU] := boolP (j \in U); [exists (U :\ j) | exists (j |: U)].
- by rewrite powersetE (subset_trans (subsetDl _ _)).
- by apply/setP=> p; rewrite !inE andbT (big_setD1 j jU) /= addNb addbC addKb.
- by rewrite powersetE subUset sub1set jC.
- by apply/setP=> p; rewrite !inE andbT big_setU1 //= addNb addbC.
Qed.

Lemma state_fixed U j : U \subset C -> j \in C -> S j != set0 ->
  (s j (state U) == state U) = (feeder j \in U).
Proof.
move=> UC jC /set0Pn[p pS]; rewrite sE F_shift trigger_in_state //.
case: (_ \in U); first by rewrite shift_false eqxx.
by apply/eqP=> /setP/(_ p); rewrite [LHS]inE pS; case: (_ \in _).
Qed.

Lemma cycle_not_two_group : C != set0 -> ~~ (2.-group G)%g.
Proof.
move=> C0; pose H := <<s @: C>>%G; pose states := state @: powerset C.
have S0 j : j \in C -> S j != set0.
  rewrite -onto => /imsetP[i iC ->].
  have /feedsP[p pS _] : feeding (feeder i) i by rewrite only ?feeder_in.
  by apply/set0Pn; exists p.
have HG : H \subset G by apply/genS/imsetS/subsetP.
have acts : [acts H, on states | 'P].
  rewrite gen_subG; apply/subsetP=> _ /imsetP[j jC ->]; rewrite !inE /=.
  by apply/subsetP=> _ /imsetP[U + ->]; rewrite powersetE inE => /state_step; apply.
apply/negP=> /(pgroupS HG)/pgroup_fix_mod/(_ acts).
have -> : ('Fix_(states | 'P)(H))%g = [set state C].
  apply/setP=> X; rewrite afix_gen in_setI in_set1; apply/andP/eqP=> [[] | ->].
    case/imsetP=> U; rewrite powersetE => UC -> /afixP fixed; congr (state _).
    apply/eqP; rewrite eqEsubset UC -onto; apply/subsetP=> _ /imsetP[j jC ->].
    by rewrite -state_fixed ?S0 //; apply/eqP/fixed/imset_f.
  split; first by rewrite imset_f ?powersetE.
  by apply/afixP=> _ /imsetP[j jC ->]; apply/eqP; rewrite /= state_fixed ?S0 ?feeder_in.
rewrite cards1 (card_in_imset state_inj) card_powerset !modn2 oddX cards_eq0.
by rewrite (negPf C0).
Qed.

End Cycle.

Let all_fed C := (C != set0) && [forall j in C, exists i in C, feeding i j].

(* In a smallest such set, any choice of feeders must use every member. *)
Lemma feeders_onto C f : minset all_fed C ->
  {in C, forall j, (f j \in C) && feeding (f j) j} -> f @: C = C.
Proof.
case/minsetP=> /andP[C0 _] least fed; have sub : f @: C \subset C.
  by apply/subsetP=> _ /imsetP[j /fed/andP[? _] ->].
apply: least => //; rewrite /all_fed imset_eq0 C0; apply/forall_inP=> j /(subsetP sub) jC.
by apply/exists_inP; exists (f j); [apply: imset_f | case/andP: (fed j jC)].
Qed.

Lemma two_group_acyclic i j : (2.-group G)%g -> feeding i j -> ~~ connect feeding j i.
Proof.
move=> two ij; apply: contraL two => ji.
have /minset_exists[C least _] : all_fed [set m | connect feeding j m].
  apply/andP; split; first by apply/set0Pn; exists j; rewrite inE.
  apply/forall_inP=> m; rewrite inE => /connectP[p + ->]; case/lastP: p => [_ | p x].
    by apply/exists_inP; exists i; rewrite ?inE.
  rewrite rcons_path last_rcons => /andP[jp px]; apply/exists_inP.
  by exists (last j p); rewrite // inE; apply/connectP; exists p.
have /andP[C0 /forall_inP fed] := minsetp least.
pose f m := odflt m [pick n in C | feeding n m].
have fP : {in C, forall m, (f m \in C) && feeding (f m) m}.
  move=> m /fed/exists_inP[n nC nm]; rewrite /f.
  by case: pickP => // /(_ n); rewrite nC nm.
have onto := feeders_onto least fP; apply: (cycle_not_two_group onto) C0 => n m nC mC.
apply/idP/eqP=> [nm | ->]; last by case/andP: (fP m mC).
pose f' x := if x == m then n else f x.
have /imset_injP inj : #|f' @: C| == #|C|.
  by rewrite (feeders_onto least) // => x /fP; rewrite /f'; case: eqP => // ->; rewrite nC.
have /imsetP[x xC nE] : n \in f @: C by rewrite onto.
by rewrite nE (inj x m) // /f' eqxx -nE if_same.
Qed.

End Family.
