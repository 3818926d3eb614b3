//! What calls a bare function: our harness, or the exercise's own driver.

use serde_json::{Value, json};

use crate::contract::{Role, Slot, Storage, Target, Type};
use crate::language::{BuildContext, BuildError, OURS, REPLY_FILE, REQUEST_FILE};

/// Lays out the exercise's own driver, if that is what calls the function.
pub fn put_driver(context: &mut BuildContext) -> Result<(), BuildError> {
    if context.function().is_none() || context.binding().is_some() {
        return Ok(());
    }
    context.put(&format!("{OURS}/driver.py"), context.driver(&[])?)
}

/// Adds what the launcher must know of the function to its `job`. Python reads that as a literal, so it has
/// 0 and 1 for false and true.
pub fn describe(context: &BuildContext, job: &mut Value) {
    let function = context.function();
    let slots = context.binding().map_or(&[][..], |binding| &binding.slots);
    job["function"] = function.map_or("", |function| &function.name).into();
    job["owner"] = function.and_then(|function| function.owner.as_deref()).unwrap_or_default().into();
    job["has_driver"] = u8::from(context.binding().is_none()).into();
    job["function_prints"] = u8::from(context.function_prints()).into();
    job["has_state"] = u8::from(slots.iter().any(|slot| slot.target == Target::Global)).into();
    job["containers"] = slots.iter().map(slot_containers).collect();
    job["request"] = REQUEST_FILE.into();
    job["reply"] = REPLY_FILE.into();
}

fn slot_containers(slot: &Slot) -> Value {
    match (slot.operand.role(), &slot.kind) {
        (Some(Role::Start | Role::End), Type::Any) => json!(["pair", []]),
        (_, kind) => containers(kind),
    }
}

/// Which lists an annotation asks for as tuples or sets: `set[tuple[int, int]]` is
/// `["set", ["tuple", [], []]]`.
fn containers(kind: &Type) -> Value {
    match kind {
        Type::List(item, Storage::Set) => json!(["set", containers(item)]),
        Type::List(item, _) => json!(["list", containers(item)]),
        Type::Tuple(items) if !items.is_empty() => {
            std::iter::once("tuple".into()).chain(items.iter().map(containers)).collect()
        }
        Type::Optional(inner) => containers(inner),
        _ => json!([]),
    }
}
