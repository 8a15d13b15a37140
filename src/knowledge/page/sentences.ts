// The fixed sentences of a player's page. None says why, since the reason may be a secret.

export const DEAD_LINK = "This link does not work: ask your GM for a new one.";
/** The same for a hidden name as for one that does not exist. */
export const NOT_ON_OFFER = "That is not among your choices any more: look at them again.";
export const NO_TARGET = "You know of nobody to aim this at.";
export const NOTHING_TO_CHOOSE = "There is nothing to choose for this now.";
export const NOT_ALLOWED = "The rules do not allow that now.";
export const NEEDS_MENDING = "The GM has to mend something in the campaign first: let them know.";
export const NOT_CARRIED_OUT = "Your order could not be carried out: ask your GM.";
export const NO_SACRIFICE_MADE = "Your sacrifice could not be made: ask your GM.";
export const OLD_DEPLOYMENT = "Your GM has upgraded Guildsheet, and has yet to update the players' pages.";
export const TOO_FAST = "That is too many requests at once: try again in a minute.";
export const BAD_REQUEST = "That is too long, or is not something that this page can send.";
export const BUSY = "Someone else's roll is being written: try again in a moment.";
export const INTERRUPTED = "That did not get through: try again, and nothing will be done twice.";
