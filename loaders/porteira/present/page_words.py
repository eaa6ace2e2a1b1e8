"""What a page says in place of the messages that tell a reader what to type in a terminal."""

from porteira.core.language import N_

# A test fails when a key is no longer a message. The pages count rows themselves.
ON_A_PAGE = {
    "And {count} more. A workbook has all.": "",
    "For its indirect suppliers, run: porteira trace {id}": "",
    "More may fit than are shown. Add a word, or raise --limit.": N_(
        "More may fit than are shown. Add a word."
    ),
    "A name does not tell namesakes apart, and finding nothing clears no one. porteira show ID "
    "checks a party against the lists and the public records.": N_(
        "A name does not tell namesakes apart, and finding nothing clears no one. A party's own "
        "page checks it against the lists and the public records."
    ),
    "{id} is no valid CPF, CNPJ or CAR code, and nothing that is loaded has it as a code, a SIF "
    "number or a CNPJ's root. To look for a name, use: porteira find": N_(
        "{id} is no valid CPF, CNPJ or CAR code, and nothing that is loaded has it as a code, a "
        "SIF number or a CNPJ's root. Try the search box."
    ),
    "Choose one by its id": N_("Choose one"),
    "Check whether this is the same person or company, and record the verdict with porteira "
    "review.": N_(
        "Check whether this is the same person or company, and record the verdict under Review."
    ),
    "Land was not checked: no CAR properties are loaded (porteira run car).": N_(
        "Land was not checked: no CAR properties are loaded."
    ),
    "No farm of the permits is surely tied to the property {id}. Run porteira show on it for the "
    "candidates.": N_("No farm of the permits is surely tied to the property {id}."),
    "{id} sent no {species} of its own: they came back, or only passed through its auction or "
    "plant and count under their sellers. Run porteira show on it for its buyers.": N_(
        "It sent no {species} of its own: they came back, or only passed through its auction or "
        "plant and count under their sellers. See its buyers."
    ),
    "No permit sends {species} from {id}. Choose with --species from: {names}.": N_(
        "No permit sends {species} from here. Choose from: {names}."
    ),
    "No permit sends {species} to {plant} for slaughter. Choose with --species from: {names}.": N_(
        "No permit sends {species} here for slaughter. Choose from: {names}."
    ),
    "No permit sends {species} to {plant} for slaughter in {year}. The years with permits: "
    "{known}.": N_(
        "No permit sends {species} here for slaughter in {year}. The years with permits: {known}."
    ),
    "{head} head moved on beyond tier {depth}. To follow them, raise --depth.": N_(
        "{head} head moved on beyond tier {depth}. To follow them, choose more tiers."
    ),
    "Left while listed counts the head that left under a listing then in force. A blank clears no "
    "one: porteira show gives the leads, and the lists that were not checked.": N_(
        "Left while listed counts the head that left under a listing then in force. A blank "
        "clears no one: the summary gives the leads, and the lists that were not checked."
    ),
    "{count} other farm has a masked number that fits this one, and is left out. Look for it with "
    "porteira find.": N_("Left out, as their masked number only fits this one: {count} more."),
    "Exposed head left a supplier that had a listing in force on that day, at any of its farms or "
    "through an owner or officer. That is no evidence that a plant broke a law. Run porteira trace "
    "on a plant for the listings and permits.": N_(
        "Exposed head left a supplier that had a listing in force on that day, at any of its "
        "farms or through an owner or officer. That is no evidence that a plant broke a law. Each "
        "figure leads to the listings and permits."
    ),
    "No plant fits {option} {value}. Choose from: {names}.": N_(
        "No plant fits {value}. Choose from: {names}."
    ),
    "No list is loaded. To see them, run: porteira sources": N_(
        "No list is loaded. Load one under Sources."
    ),
    "The watchlist has not been looked at yet. Run: porteira changes": N_(
        "The watchlist has not been looked at yet."
    ),
    "{count} finding was already there at the first look, and is no news. --baseline puts it "
    "first.": N_("What was already there at the first look is no news."),
    "The watchlist is empty. Start one with: porteira watch FILE": N_(
        "The watchlist is empty. Look up a party, a plant or a property, and watch it from its "
        "page."
    ),
}
