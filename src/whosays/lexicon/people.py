"""Given names, titles and pronouns."""

from whosays.lexicon.tables import rows

_GIVEN = rows("given-names")
GENDERS = {row["name"]: row["gender"] for row in _GIVEN} | {
    **dict.fromkeys(["Mr", "Sir", "Lord", "King", "Prince", "Father", "Pope", "Sheikh"], "m"),
    **dict.fromkeys(["Mrs", "Ms", "Miss", "Dame", "Lady", "Queen", "Princess", "Madam"], "f"),
}
FULL_GIVEN_NAMES = {row["name"]: row["short_for"] for row in _GIVEN if row["short_for"]}

# Each pronoun's class: the speaker, the speaker's side, the hearer, male, female, plural, a thing.
PRONOUNS = {
    word: kind
    for kind, words in {
        "i": "i me my mine myself",
        "we": "we us our ours ourselves",
        "you": "you your yours",
        "m": "he him his himself",
        "f": "she her hers herself",
        "they": "they them their themselves",
        "it": "it its itself",
        "who": "who whom whose which that",
    }.items()
    for word in words.split()
}

OFFICES = frozenset(
    """president premier minister secretary chancellor governor gov senator sen representative rep
    congressman congresswoman lawmaker legislator mp mayor ambassador envoy diplomat consul king
    queen prince princess emir sultan ayatollah speaker judge justice attorney prosecutor sheriff
    general gen admiral adm colonel col lt maj capt commander commissioner undersecretary
    councillor councilman councilwoman pm official""".split()
)
TITLES = OFFICES | frozenset(
    """mr mrs ms miss dr prof professor sir dame lord lady madam rev reverend father bishop
    archbishop cardinal pope rabbi imam sheikh comrade cde chairman chairwoman chair chief leader
    director executive ceo officer spokesman spokeswoman spokesperson adviser advisor counsel
    analyst deputy vice elect manager editor coordinator administrator whip candidate nominee
    democrat republican founder head host correspondent pollster activist author economist
    lawyer scientist engineer researcher historian columnist journalist reporter strategist aide
    expert critic resident farmer teacher student pastor billionaire businessman hopeful runner
    rival challenger incumbent dictator negotiator observer superintendent detective sgt""".split()
)
PLURAL_PEOPLE = frozenset("people police men women children many some others both few most".split())
COURTESIES = frozenset("mr mrs ms miss dr sir dame madam comrade cde hon".split())
# Further words for what someone is, which the name tagger reads and the frame model's rules do not.
OCCUPATIONS = frozenset(
    """fellow scholar consultant advocate organizer organiser campaigner owner partner associate
    member specialist doctor physician nurse surgeon psychologist sociologist epidemiologist
    professor lecturer dean principal writer commentator anchor contributor blogger publisher
    producer actor actress singer comedian filmmaker artist coach player veteran worker employee
    driver banker investor entrepreneur businesswoman donor lobbyist operative supporter protester
    voter volunteer retiree mother father assistant staffer agent inspector investigator
    treasurer trustee councilor alderman assemblyman assemblywoman delegate comptroller solicitor
    barrister cleric priest chaplain politician mogul tycoon star manager supervisor captain
    lieutenant sergeant marshal constable mep peer taoiseach cfo vp frontrunner contender
    whistleblower dissident shopkeeper trader native pres""".split()
)
