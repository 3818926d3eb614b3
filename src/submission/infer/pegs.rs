//! Which of a Hanoi function's parameters is the number of disks, and which peg each of the others is.

use super::code::Code;
use super::receiver::Receiver;
use super::roles::Sharing;
use crate::contract::{Operand, Role, Target, Type};
use crate::model::Value;
use crate::source::Token;

const DISKS: &str = "n disks discs disk disc discos count height num number size rings k amount plates level";
const FROM: &str = "from source src start origin origen origem begin init initial orig fr frm von inicio";
const TO: &str = "to dest destination dst target goal end final destino finish des tgt nach ziel";
const VIA: &str = "via aux auxiliary auxiliar spare temp tmp helper help buffer using with mid middle inter \
                   intermediate extra other through by work free use";
const TAKERS: &str = "pop pop_back shift poll";

/// The likeliest ways first.
pub fn share_out(receivers: &[Receiver]) -> Vec<Sharing> {
    let Some(disks) = disks(receivers) else { return Vec::new() };
    let mut way: Sharing = vec![None; receivers.len()];
    way[disks] = Some(Operand::Role(Role::Disks));
    let mut pegs = Vec::new();
    for (place, receiver) in receivers.iter().enumerate().filter(|(place, _)| *place != disks) {
        if is_towers(receiver) && receivers.iter().filter(|other| is_towers(other)).count() == 1 {
            way[place] = Some(Operand::Role(Role::Towers));
        } else if receiver.target == Target::Constructor && receiver.is_scalar() && receiver.name.has(DISKS) {
            way[place] = Some(Operand::Role(Role::Disks));
        } else if is_pile(receiver) {
            return Vec::new();
        } else if receiver.is_filled()
            || (receiver.kind.depth() > 0
                && *receiver.kind.leaf() != Type::Char
                && receiver.kind != Type::Text)
        {
            way[place] = (!receiver.is_optional).then_some(Operand::Role(Role::List));
        } else if receiver.target == Target::Global {
            continue;
        } else if receiver.target == Target::Parameter && pegs.len() < 3 && !is_counter(receiver) {
            pegs.push(place);
        } else if !receiver.is_optional || receiver.demo_value.is_some() {
            let Some(value) = receiver.filler(0) else { return Vec::new() };
            way[place] = Some(Operand::Literal(value));
        }
    }

    let with_pegs = |operands: Vec<Operand>| {
        let mut way = way.clone();
        for (&place, operand) in pegs.iter().zip(operands) {
            way[place] = Some(operand);
        }
        way
    };
    let named: Vec<Option<Role>> = pegs.iter().map(|&place| named_peg(&receivers[place])).collect();
    let mut ways = Vec::new();
    for order in orders(&named) {
        // A function of two pegs works out the third, by a sum that holds only if they are numbered its way.
        for first in [1, 0].into_iter().filter(|_| order.len() == 2) {
            let number = |role: &Role| Value::int(first + if *role == Role::From { 0 } else { 2 });
            ways.push(with_pegs(order.iter().map(number).map(Operand::Literal).collect()));
        }
        ways.push(with_pegs(order.into_iter().map(Operand::Role).collect()));
    }
    ways
}

/// Whether it holds a pile for each peg, as in `rods[source].pop()`.
pub fn is_towers(receiver: &Receiver) -> bool {
    receiver.usage.depth > 0 && receiver.usage.has_member(TAKERS)
}

/// Whether the code stacks a pile with the largest disk first: `[3, 2, 1]`, `range(n, 0, -1)` or `n - i`.
pub fn stacks_a_pile(code: &Code) -> bool {
    const DOWNWARDS: &str = "--|-=|reversed|reverse|rev|unshift|insert ( 0|, - 1|: - 1|- i|2 , 1 ]|2 , 1 }";
    let counts_down = |rest: &[Token]| {
        let starts_with = |words: &str| {
            words.split(' ').enumerate().all(|(at, word)| rest.get(at).is_some_and(|token| token.is(word)))
        };
        DOWNWARDS.split('|').any(starts_with)
    };
    code.files().any(|file| (0..file.len()).any(|at| counts_down(&file[at..])))
}

/// Whether the function takes disks off a peg, which must then hold them.
pub fn is_pile(receiver: &Receiver) -> bool {
    let is_peg = receiver.target == Target::Parameter && !receiver.name.has("moves list result steps");
    is_peg && (receiver.usage.has_member(TAKERS) || receiver.is_untyped() && receiver.usage.depth > 0)
}

fn is_counter(receiver: &Receiver) -> bool {
    receiver.name.has("count counter step steps depth moves level verbose print")
        || receiver.kind == Type::Bool
}

fn disks(receivers: &[Receiver]) -> Option<usize> {
    let score = |receiver: &Receiver| {
        let is_named = receiver.name.has(DISKS) && named_peg(receiver).is_none();
        (receiver.usage.is_stepped && is_named, receiver.usage.is_stepped, is_named)
    };
    let mut numbers: Vec<usize> = (0..receivers.len()).rev().collect();
    numbers.retain(|&place| receivers[place].is_scalar() && receivers[place].target != Target::Global);
    numbers.into_iter().max_by_key(|&place| score(&receivers[place]))
}

fn named_peg(receiver: &Receiver) -> Option<Role> {
    let lists = [(FROM, Role::From), (VIA, Role::Via), (TO, Role::To)];
    lists.into_iter().find(|(list, _)| receiver.name.has(list)).map(|(_, role)| role)
}

/// The usual orders of this many pegs that agree with their names, or all of them if none does.
fn orders(named: &[Option<Role>]) -> Vec<Vec<Role>> {
    use Role::{From, To, Via};
    let all = match named.len() {
        0 => vec![vec![]],
        1 => vec![],
        2 => vec![vec![From, To], vec![To, From]],
        _ => vec![
            vec![From, Via, To],
            vec![From, To, Via],
            vec![To, From, Via],
            vec![Via, From, To],
            vec![To, Via, From],
            vec![Via, To, From],
        ],
    };
    let agrees =
        |order: &&Vec<Role>| order.iter().zip(named).all(|(role, it)| it.is_none_or(|it| it == *role));
    let agreeing: Vec<Vec<Role>> = all.iter().filter(agrees).cloned().collect();
    let mut orders = if agreeing.is_empty() { all } else { agreeing };
    orders.truncate(2);
    orders
}
