//! The abbreviations that phrases share. Those that can be left out or repeated end with a space, and the others do not.

pub const NUMERALS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

const ABBREVIATIONS: &[(&str, &str)] = &[
    ("names", r"{name}(?:(?: , and| ,| and)? {name})*"),
    ("name", r"[VLE]\d+"),
    ("count", r"(?:[VNE]\d+|{numeral})"),
    ("number", r"(?:[VNE]\d+|{numeral}|zero)"),
    ("constant", r"(?:[NQ]\d+|zero|one)"),
    ("term", r"[VNQLE]\d+"),
    ("relation", r"R\d+"),
    ("numeral", r"(?:one|two|three|four|five|six|seven|eight|nine|ten)"),
    (
        "terminator",
        r"(?:(?:is|are) terminated (?:by|with)|(?:input|file) (?:ends|terminates) with|(?:last|final) {cases} is followed by|(?:end|termination) of (?:the )?input)",
    ),
    ("end_of_file", r"(?:end of (?:the )?file|end-of-file|eof)"),
    ("can_go", r"(?:possible to|can) (?:get|travel|reach|go|drive|move|walk)"),
    ("any_other", r"(?:any|every|each) (?:other )?(?:{places} )?"),
    (
        "by_links",
        r"(?:(?:by|using|along|via|through|moving|traversing|only|the|these|some|given|network|a sequence of|{links}) )*",
    ),
    ("print", r"(?:print(?:ed|ing)?|output(?:ted)?|write|written|list(?:ed)?|be given)"),
    ("word", r"[a-z-]+"),
    // A clause may end at a mark, a conjunction, a phrase that has been taken out, or the end of the sentence.
    ("end", r"(?:(?:[.,;:()—]|~+|and|but|so|each|inclusive|inclusively|long|in total|for|respectively) |$)"),
    (
        "value",
        r"(?:integer|number|value|element|string|word|character|letter|symbol|digit|real|char|token)s?",
    ),
    (
        "noun",
        r"(?:{value}|(?:array|sequence|name|point|pair|coordinate|position|index|indice|cell|row|line|segment|permutation|matrix|grid|height|weight|time|location|entrie|entry|text|pattern|length|interval|querie|query|tuple)s?)",
    ),
    (
        "adjective",
        r"(?:space-separated|(?:single )?space separated|single|exactly|more|other|whole|real|decimal|natural|integer|non-?negative|positive|non-?zero|non-?empty|binary|lowercase|uppercase|capital|small|latin|english|distinct|different|unique|pairwise|even|odd|prime|sorted|bracket|floating[- ]point)(?: ,)?",
    ),
    (
        "is",
        r"(?:is|are|will be|must be|should be|can (?:only )?be|(?:is|are) (?:also )?guaranteed to be)(?: (?:all|each|both|always|also))?",
    ),
    (
        "is_a",
        r"(?:is|are|will be|forms?|represents?|describes?|constitutes?|makes? up|corresponds? to|encodes?|defines?|(?:is|are) (?:also )?guaranteed to (?:be|form))(?: an?| some)?(?: valid| correct)?",
    ),
    ("does_not", r"(?:(?:does|do|will|can|should|must) (?:not|never)|doesn|don|won|cannot|never)"),
    (
        "at_most",
        r"(?:(?:both |each |also )?{does_not} exceeds?|not exceeding|(?:{is} )?(?:at most|up to|(?:no|not) (?:more|greater|larger|bigger|longer) tha[nt]|(?:less|smaller) than or equal to|bounded by))",
    ),
    (
        "at_least",
        r"(?:{is} )?(?:at least|(?:no|not) (?:less|fewer|smaller|shorter) than|greater than or equal to)",
    ),
    (
        "unit",
        r"(?:(?P<unit>characters?|letters?|symbols?|digits?|(?:in|by) (?:(?:their|its) )?absolute values?) )?",
    ),
    (
        "ends",
        r"(?P<low>N\d+|zero|one|two) (?:and|to|through) (?P<high>{number}) {unit}(?:(?:[,(] )?(?:both )?inclusive(?:ly)? (?:\) )?)?",
    ),
    (
        "distinct",
        r"(?:(?:pairwise|pair-wise|mutually|all) )?(?:distinct|different|unique)(?: from (?:each other|one another))?",
    ),
    (
        "at_distinct_places",
        r"(?:at|(?:are|stand|standing|located|placed|situated|lie|lying) on) {distinct} (?P<noun>positions|points|coordinates|locations) ",
    ),
    ("order", r"(?P<strictly>strictly )?(?P<order>(?:non-?)?(?:increasing|ascending|decreasing|descending))"),
    (
        "cases",
        r"(?:test cases?|test-cases?|testcases?|tests?|cases?|(?:sets?|cases?) of (?:the )?(?:input|test)(?: data)?|input (?:data )?sets?|data ?sets?|test sets?)",
    ),
    (
        "links",
        r"(?:edge|road|bridge|street|route|connection|flight|tunnel|corridor|track|link|highway|channel|passage|cable|wire|railway|railroad|trail|path|friendship|relationship)s?",
    ),
    (
        "two_places",
        r"(?:(?:unordered |two )?pairs? of (?:{word} )??{word}|(?:two|N\d+) (?:different |distinct )?{word})",
    ),
    (
        "places",
        r"(?:vertex|vertices|nodes?|city|cities|towns?|islands?|junctions?|intersections?|crossroads?|rooms?|stations?|villages?|points?|servers?|buildings?|computers?|planets?|houses?|one|other)",
    ),
    (
        "graph_kind",
        r"(?:simple|connected|undirected|non-oriented|directed|oriented|acyclic|weighted|unweighted|rooted|non-?empty)",
    ),
    (
        "letter_kind",
        r"(?:lower-?case|upper-?case|lower|upper|case|small|capital|large|big|latin|english|decimal|arabic|alphabet|alphabetic(?:al)?|alphanumeric|of the)",
    ),
    (
        "consists_of",
        r"(?:can )?(?:only )?(?:(?:consist(?:s|ing)?|composed|made up|comprised) (?:only |solely |entirely )?(?:of|from)|contain(?:s|ing)?)",
    ),
    (
        "more_letters",
        r"(?:(?:{letter}|{letter_kind}|and|or|,|the|from|to|through|only|either|marks?|\( [^()~]* \)) )",
    ),
    (
        "summed",
        r"(?:all|the|values?|of|integers?|numbers?|lengths?|sizes?|strings?|products?|{name}|,|and|nor|[()]|as well as|sum|total|given|these|those)",
    ),
    (
        "scope",
        r"(?:(?:taken|specified|given) )?(?:over|across|for|in|on|among|of|through|from) (?:all|each|every|the|one|a) (?:V\d+ )?(?:(?:the|of|in|all|a|one|each|single|entire|given|input|data|file|sets?|{cases}|queries|scenarios|games|rounds|vertices|lines) )+",
    ),
    (
        "letter",
        r"(?:[NQL]\d+|letters?|digits?|zeroe?s|ones|characters?|symbols?|dots?|periods?|underscores?|hyphens?|parentheses|question|asterisks?)",
    ),
];

pub fn expanded(pattern: &str) -> String {
    let mut expanded = pattern.to_owned();
    while let Some((name, meaning)) =
        ABBREVIATIONS.iter().find(|(name, _)| expanded.contains(&format!("{{{name}}}")))
    {
        expanded = expanded.replace(&format!("{{{name}}}"), meaning);
    }
    expanded
}
