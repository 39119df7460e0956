//! The sentences for reasons, with notation. [`Voice`](super::Voice) fills their placeholders.

use crate::coach::{MistakeKind, Reason};
use crate::text::gettext;

/// What speaks against a move that was played.
pub(super) fn fault(reason: &Reason) -> String {
    use Reason::*;
    match reason {
        WinAtOnce(_) => gettext("{player} could have won at once at {cell}."),
        LossAtOnce(_) => gettext("This let {opponent} win at once at {cell}."),
        AttackedBridge(_) => {
            gettext("This let {opponent} cut the bridge between {one} and {other}.")
        }
        DeadCell(_) => gettext("{cell} is a dead cell: its color cannot change who wins."),
        AlreadyJoined(_) => gettext("The connection between {one} and {other} was already safe."),
        OwnEdge(_) => {
            gettext("A lone stone is wasted on this edge, which belongs to {player} already.")
        }
        NoEscape(_) => {
            gettext("This pushes a ladder that has no escape, so {opponent} just keeps blocking.")
        }
        Escape(ladder) if ladder.escape == Some(ladder.cell) => {
            gettext("{player} missed {cell}, an escape for the ladder from {stone}.")
        }
        Escape(_) => {
            gettext("{player} missed the ladder at {cell}, which has an escape at {other}.")
        }
        ConcedesEscape(ladder) if ladder.escape == Some(ladder.cell) => {
            gettext("This let {opponent} play {cell}, an escape for the ladder from {stone}.")
        }
        ConcedesEscape(_) => {
            gettext("This let {opponent} run a ladder from {cell} to its escape at {other}.")
        }
        DoubleThreat(_) => gettext(
            "{player} missed a double threat: {cell} threatens to connect at both {one} and {other}.",
        ),
        ConcedesDoubleThreat(_) => gettext(
            "This allowed a double threat: {opponent} plays {cell}, and can connect at either {one} or {other}.",
        ),
        BlockedTooClose(_) => {
            gettext("This blocks {stone} too closely, and {opponent} goes around at {cell}.")
        }
        BlockedTooFar(_) => {
            gettext("This leaves {stone} too much room, and {opponent} advances to {cell}.")
        }
        Blocks(_) => gettext("{player} missed the block at {cell}, in front of {stone}."),
        ShortStep(_) => {
            gettext("This is only a step, where a bridge from {other} to {cell} goes further.")
        }
        Overreach(_) => gettext(
            "This has no safe link to {stone}, and {opponent} comes between them at {cell}.",
        ),
        FutileBlock(_) => gettext(
            "This cannot stop the connection between {one} and {other}, which was already safe.",
        ),
        FarFromFight(_) => gettext("This is too far from the fight around {cell}."),
        MustPlay(region) if region.len() == 1 => gettext("{player} had to play {cell}."),
        MustPlay(_) => gettext("{player} had to play in one of these cells: {cells}."),
        Connects(_) => gettext(
            "{player} missed {cell}, and the safe connection between that cell and {other}.",
        ),
        Concedes(_) => {
            gettext("This let {opponent} make a safe connection between {one} and {other}.")
        }
        Joins(_) => {
            gettext("{player} missed {cell}, which makes a safe link between {one} and {other}.")
        }
        ConcedesJoin(_) => gettext(
            "This let {opponent} play {cell}, which makes a safe link between {one} and {other}.",
        ),
        Cuts(_) => gettext("{player} missed the cut at {cell}, between {one} and {other}."),
        Intrudes(_) => gettext(
            "{player} missed a forcing move: {cell} threatens the link between {one} and {other}.",
        ),
        Forestalls(_) => gettext(
            "{player} missed the block at {cell}: {opponent} can make a safe link between that cell and {other}.",
        ),
        BlockedThreat(_) => {
            gettext("This threatens to link {one} and {other}, but {opponent} simply blocks it.")
        }
        Threatens(_) => {
            gettext("{player} missed a forcing move: {cell} threatens to connect at {stone}.")
        }
        OffRoute(_) => {
            gettext("This neither shortens {player}’s route nor lengthens {opponent}’s.")
        }
        OpenRoute(_) => gettext("This leaves {opponent}’s shortest route open."),
        KeyCell(_) => gettext("Both sides needed {cell}, and this leaves it to {opponent}."),
        ProvenWin(_) => gettext("{player} had a proven win at {cell}."),
        WeakOpening(_) => gettext("This first stone is so weak that {opponent} starts ahead."),
        StrongOpening(_) => {
            gettext("This first stone is so strong that {opponent} can swap and start ahead.")
        }
        WorthSwapping(_) => gettext("The first stone was strong enough to take."),
        NotWorthSwapping(_) => gettext("That stone is not worth taking."),
    }
}

/// What speaks for a move. `None` for a fact that can only speak against one.
pub(super) fn merit(reason: &Reason) -> Option<String> {
    use Reason::*;
    Some(match reason {
        WinAtOnce(_) => gettext("It completes the chain."),
        LossAtOnce(_) => gettext("{opponent} would win at once there."),
        AttackedBridge(_) => gettext("It saves the bridge between {one} and {other}."),
        Escape(ladder) if ladder.escape == Some(ladder.cell) => {
            gettext("It is an escape for the ladder from {stone}.")
        }
        Escape(_) => gettext("It pushes a ladder that has an escape at {other}."),
        DoubleThreat(_) => gettext("It threatens to connect at both {one} and {other}."),
        Connects(_) | Joins(_) | ShortStep(_) => {
            gettext("It makes a safe connection between {one} and {other}.")
        }
        Cuts(_) => gettext("It cuts between {one} and {other}."),
        OpenRoute(_) => gettext("It blocks {opponent}’s shortest route."),
        MustPlay(region) if region.len() == 1 => gettext("Every other move loses."),
        MustPlay(_) => gettext("Every move outside these cells loses: {cells}."),
        ProvenWin(_) => gettext("It is a proven win."),
        _ => return None,
    })
}

/// A heading for one mistake, or for a group of them.
pub fn mistake_kind(kind: MistakeKind) -> String {
    match kind {
        MistakeKind::MissedWin => gettext("Missed a win"),
        MistakeKind::MissedThreat => gettext("Did not answer a threat"),
        MistakeKind::BrokenBridge => gettext("Did not save a bridge"),
        MistakeKind::WastedMove => gettext("Wasted a stone"),
        MistakeKind::FarFromFight => gettext("Played far from the fight"),
        MistakeKind::BlockedTooClose => gettext("Blocked too close"),
        MistakeKind::MissedBlock => gettext("Missed a block"),
        MistakeKind::ShortStep => gettext("Took too short a step"),
        MistakeKind::Overreach => gettext("Jumped too far"),
        MistakeKind::Ladder => gettext("Misread a ladder"),
        MistakeKind::DoubleThreat => gettext("Overlooked a double threat"),
        MistakeKind::MissedConnection => gettext("Missed a connection"),
        MistakeKind::AllowedConnection => gettext("Let the opponent connect"),
        MistakeKind::MissedForcingMove => gettext("Missed a forcing move"),
        MistakeKind::IdleThreat => gettext("Made an idle threat"),
        MistakeKind::KeyCell => gettext("Gave up a key cell"),
        MistakeKind::Opening => gettext("Misjudged the first move"),
        MistakeKind::Swap => gettext("Misjudged the swap"),
        MistakeKind::Other => gettext("Other mistakes"),
    }
}
