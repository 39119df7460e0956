//! One sentence for a beginner, to go with a picture. It has no notation, and no term whose lesson
//! is still to come. “The marked cell” is the one that the picture outlines.

use crate::coach::{Learner, Reason};
use crate::text::gettext;

pub(super) fn fault(reason: &Reason, learner: &Learner) -> String {
    with_terms(reason, learner).unwrap_or_else(|| without_terms(reason))
}

fn with_terms(reason: &Reason, learner: &Learner) -> Option<String> {
    use Reason::*;
    let (lesson, message) = match reason {
        AttackedBridge(_) => {
            ("bridges", gettext("{opponent} takes the other cell of your bridge, and cuts it."))
        }
        ShortStep(_) => {
            ("bridges", gettext("A bridge to the marked cell goes further than a single step."))
        }
        DeadCell(_) => {
            ("dead-cells", gettext("That cell is dead: a stone there cannot help either side."))
        }
        NoEscape(_) => (
            "ladders",
            gettext("No help is waiting for this ladder, so {opponent} just keeps blocking."),
        ),
        Escape(_) => ("escapes", gettext("With the marked cell, your ladder has an escape.")),
        ConcedesEscape(_) => (
            "escapes",
            gettext("{opponent} answers on the marked cell, and has a ladder with an escape."),
        ),
        _ => return None,
    };
    learner.knows(lesson).then_some(message)
}

fn without_terms(reason: &Reason) -> String {
    use Reason::*;
    match reason {
        WinAtOnce(_) => gettext("You can complete your chain on the marked cell."),
        LossAtOnce(_) => gettext("{opponent} answers on the marked cell, and completes a chain."),
        AttackedBridge(_) => gettext("{opponent} answers on the marked cell, and cuts you off."),
        DeadCell(_) => gettext("A stone there cannot help either side."),
        AlreadyJoined(_) => {
            gettext("{opponent} could not cut you off there, so that stone is not needed yet.")
        }
        OwnEdge(_) => gettext("That edge is yours already, so a lone stone on it does little."),
        NoEscape(_) => {
            gettext("{opponent} keeps blocking along the edge, and you never get there.")
        }
        Escape(_) => gettext("With the marked cell, you can run along your edge and reach it."),
        ConcedesEscape(_) => gettext(
            "{opponent} answers on the marked cell, and can run along the edge to reach it.",
        ),
        DoubleThreat(_) => {
            gettext("The marked cell gives you two ways on, and {opponent} can block only one.")
        }
        ConcedesDoubleThreat(_) => {
            gettext("{opponent} answers on the marked cell, and then has two ways on.")
        }
        BlockedTooClose(_) => gettext("That block is too close, so {opponent} goes around it."),
        BlockedTooFar(_) => {
            gettext("That block leaves too much room, so {opponent} moves forward.")
        }
        Blocks(_) => gettext("On the marked cell, you stand in {opponent}’s way."),
        ShortStep(_) => gettext("The marked cell goes further, and {opponent} cannot cut it off."),
        Overreach(_) => {
            gettext("That jump is not safe, because {opponent} comes between your stones.")
        }
        FutileBlock(_) => {
            gettext("{opponent} has another way through there, so that block does not work.")
        }
        FarFromFight(_) => gettext("That is too far from the fight around the marked stone."),
        MustPlay(region) if region.len() == 1 => gettext("Only the marked cell stops {opponent}."),
        MustPlay(_) => gettext("To stop {opponent}, you have to play on one of the marked cells."),
        Connects(_) => gettext("From the marked cell, you are sure to reach your edge."),
        Concedes(_) => {
            gettext("{opponent} answers on the marked cell, and is sure to reach that edge.")
        }
        Joins(_) => gettext("The marked cell closes a gap in your chain."),
        ConcedesJoin(_) => gettext("{opponent} answers on the marked cell, and closes a gap."),
        Cuts(_) => gettext("On the marked cell, you come between {opponent}’s stones."),
        Forestalls(_) => gettext(
            "From the marked cell, {opponent} is sure to reach that edge, so take it first.",
        ),
        BlockedThreat(_) => gettext("That threatens to connect, but {opponent} simply blocks it."),
        OffRoute(_) => gettext("That stone is not on your shortest way across."),
        Intrudes(_) | Threatens(_) => {
            gettext("On the marked cell, you make a threat that {opponent} has to answer.")
        }
        OpenRoute(_) => gettext("That stone does not stand in {opponent}’s way."),
        KeyCell(_) => gettext("Both of you need the marked cell, and now {opponent} gets it."),
        ProvenWin(_) => gettext("The marked cell wins, however {opponent} answers."),
        WeakOpening(_) => gettext("That first stone is weak, and one nearer the middle does more."),
        StrongOpening(_) => gettext("That first stone is so good that {opponent} takes it over."),
        WorthSwapping(_) => gettext("The first stone was strong enough to take."),
        NotWorthSwapping(_) => gettext("That stone is not worth taking."),
    }
}
