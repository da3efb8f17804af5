//! What the people of the economy do, told apart by the names that `economy` gives things.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Activity {
    Work,
    Delivery,
    Repair,
    MealOut,
}

impl Activity {
    pub(crate) const ALL: [Self; 4] = [Self::Work, Self::Delivery, Self::Repair, Self::MealOut];

    /// From the account and the cause of an entry in the ledger.
    pub(crate) fn of(account: &str, cause: &str) -> Option<Self> {
        match cause.split('_').collect::<Vec<_>>()[..] {
            ["buns" | "pies", _] => Some(Self::Work),
            [_, "to", _] => Some(Self::Delivery),
            ["mend" | "plant", _] => Some(Self::Repair),
            ["eat"] if account.starts_with("diner") => Some(Self::MealOut),
            _ => None,
        }
    }

    pub(crate) fn plural(self) -> &'static str {
        match self {
            Self::Work => "jobs",
            Self::Delivery => "deliveries",
            Self::Repair => "repairs",
            Self::MealOut => "meals out",
        }
    }
}
