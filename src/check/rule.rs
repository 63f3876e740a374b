//! The stages and their numbered checks. Scripts read the numbers, so they never change.

use crate::{message::Message, msg};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Allocate = 1,
    Merge,
    Emit,
}

macro_rules! rules {
    ($($stage:ident $number:literal $name:ident $title:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Rule {
            $($name),*
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn stage(self) -> Stage {
                match self {
                    $(Self::$name => Stage::$stage),*
                }
            }

            pub fn id(self) -> String {
                let number = match self {
                    $(Self::$name => $number),*
                };
                format!("{}.{number}", self.stage() as u8)
            }

            pub fn title(self) -> Message {
                match self {
                    $(Self::$name => msg!($title)),*
                }
            }
        }
    };
}

rules! {
    Allocate 1 Ceiling "check-title-ceiling";
    Allocate 2 Factor "check-title-factor";
    Allocate 3 Distinct "check-title-distinct";
    Allocate 4 Eligible "check-title-eligible";
    Allocate 5 Vacated "check-title-vacated";
    Allocate 6 Spread "check-title-spread";
    Allocate 7 Sizes "check-title-sizes";
    Allocate 8 Racks "check-title-racks";
    Allocate 9 Pins "check-title-pins";
    Allocate 10 Frozen "check-title-frozen";
    Allocate 11 Drops "check-title-drops";
    Allocate 12 Leaders "check-title-leaders";
    Allocate 13 InSync "check-title-in-sync";
    Allocate 14 Budget "check-title-budget";
    Merge 1 RowCount "check-title-row-count";
    Merge 2 RowOrder "check-title-row-order";
    Merge 3 Columns "check-title-columns";
    Merge 4 NoneMissing "check-title-none-missing";
    Merge 5 NoneTwice "check-title-none-twice";
    Merge 6 RowSizes "check-title-row-sizes";
    Merge 7 Complete "check-title-complete";
    Emit 1 Syntax "check-title-syntax";
    Emit 2 TopLevel "check-title-top-level";
    Emit 3 Fields "check-title-fields";
    Emit 4 BrokerTwice "check-title-broker-twice";
    Emit 5 ReplicasLength "check-title-replicas-length";
    Emit 6 LogDirsLength "check-title-log-dirs-length";
    Emit 7 Total "check-title-total";
    Emit 8 Unique "check-title-unique";
    Emit 9 FileNames "check-title-file-names";
    Emit 10 LogDirs "check-title-log-dirs";
    Emit 11 Known "check-title-known";
    Emit 12 NoOp "check-title-no-op";
    Emit 13 FileSize "check-title-file-size";
    Emit 14 Peak "check-title-peak";
    Emit 15 FinalRacks "check-title-final-racks";
    Emit 16 Faithful "check-title-faithful";
    Emit 17 Rollback "check-title-rollback";
}
