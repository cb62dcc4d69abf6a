//! The phrases that say something of the input. A new wording is a new row.
//!
//! A phrase is looked for only in what those above it have left. Its subject is its group `names` or `noun`, or else
//! stands just before it. [`Meaning`] says which other groups each kind of phrase has.

use super::super::sentence::Sign;
use super::GraphRule::{Connected, NoLoops, NoRepeatedEdges, Tree};
use super::meaning::Meaning::{self, *};

/// These limit nothing, although their words might.
pub const HARMLESS: &[(&str, Meaning)] = &[
    (
        r"(?:not necessarily|not guaranteed|{does_not} (?:have|need) to|(?:may|can|might|could) (?:also |possibly )?(?:be|have|contain|coincide|repeat|appear|occur|exist|connect)|possibly) (?:(?:not|that|to|be|an?|more than one|multiple|several|equal|the same|empty|{distinct}|sorted|connected|disconnected|cycles|loops?|self-loops?|negative|{links}|,|and|or) )+(?:(?:between |pair )(?:{word} )*)?",
        Nothing,
    ),
    (
        r"(?:note that )?(?:there (?:is|are) )?no (?:additional )?(?:limits?|bounds?|constraints?|restrictions?) on (?:\S+ )*",
        Nothing,
    ),
    (
        r"(?:numbers?|amount|count|lengths?|sizes?) of (?:(?:the|an?|each|given|hidden|initial|required|desired) )*(?:{adjective} |permutations? |possible |connected |(?:letter|digit|character|zeroe?|one)s )+",
        Nothing,
    ),
    (
        r"(?:, )?(?:where |here )?E\d+ (?:(?:is|denotes|means|represents|—) )+the length of (?:the )?(?:string )?(?:V\d+ )?",
        Nothing,
    ),
    (
        r"(?:numbered|indexed|enumerated|labell?ed|numbers them|number them) (?:(?:by|with|in|some|any|order|arbitrarily|distinct|the|positive|consecutive|integers|numbers|starting) )*(?:from|between) {number} (?:to|through|and) {number} ",
        Nothing,
    ),
    (
        r"(?:in|to) the (?:same |following |given )?order |for (?:all|each|every|any) V\d+ from {number} to {number} ",
        Nothing,
    ),
    (
        r"exactly {count} (?:lines? |(?:{adjective} )*(?:integer|number|string|word)s? )|{does_not} (?:matter|fit) ",
        Nothing,
    ),
    (r"\( (?:added|fixed|corrected) [^)]*\) ", Nothing),
    (
        r"(?:and )?it can be (?:shown|proven|proved) (?:\S+ )*|without (?:any )?(?:the )?(?:spaces|quotes|separators|{word} (?:spaces|quotes)) ",
        Nothing,
    ),
];

pub const PHRASES: &[(&str, Meaning)] = &[
    (r"(?:\S+ )*?(?:{terminator}|{end_of_file}) (?:\S+ )*", EndOfCases),
    // Sums.
    (
        r"(?:neither )?(?:the |their )?(?:total sum|sums?|total) (?P<summed>(?:{summed} )+(?:{scope}(?:, )?(?:(?:and|nor|as well as) (?:the )?sum (?:{summed} )+{scope})?)?)(?:, )?(?:{at_most}|exceeds|is (?P<below>less|smaller) than) (?P<most>{number}) (?:characters |letters )?(?:{scope})?",
        Total,
    ),
    (
        r"(?:the )?sum of (?:(?:all|the|values|elements|numbers|of|array) )*(?P<summed>{name}) (?:is equal to|equals|is exactly|is) (?P<value>{number}) ",
        SumEquals,
    ),
    // Alternatives.
    (
        r"(?:if|for|whenever|when) (?:(?:all|any|every|each|V\d+|,|and|such that) )*(?:then )?(?:either )?(?P<relations>{relation} (?:(?:, )?or {relation} )*)(?:holds )?(?:[.] )?$",
        Either,
    ),
    // A condition on indexes, as in "if i != j", is no part of an outline.
    (r"(?P<relations>{relation}) (?:if|when|whenever) (?:[.] )?$", Either),
    (r"(?:either )?(?P<relations>{relation} (?:(?:, )?or {relation} )+)", Either),
    (r"there (?:is|are) no (?:pairs? |two )?(?:{names} )?such that (?P<relations>{relation}) ", NoneEqual),
    // How numbers are written.
    (
        r"(?:(?:with|having|has|have|will have|and|is|are|will be|given|written|specified|to|a number|a real number) )+(?:(?:at most|no more than|not more than|up to|exactly) )?(?P<value>{number}) (?:decimal places?|decimals|decimal digits|(?:digits?|places?) after (?:the )?(?:decimal(?: point| separator)?|point)) ",
        Decimals,
    ),
    (
        r"(?:(?:is |are )?(?:given |written )?without|(?:has|have|with|contains?|there are) no|{does_not} (?:contain|have)) (?:any )?(?:extra )?leading zero(?:e?s)? ",
        NoLeadingZero,
    ),
    // Graphs.
    (
        r"(?:(?:{word}|V\d+) ){1,5}?(?:(?:given |described )?(?:in|by) (?:the )?input )?{is_a} (?:{graph_kind} )*trees? (?:(?:, )?rooted at (?:{places} )?N\d+ )?",
        Graph(&[Tree]),
    ),
    (
        r"(?:graphs?|{links}|network) (?:(?:given |described )?(?:in|by) (?:the )?input |in each {cases} )?{is_a} (?P<kinds>(?:(?:{graph_kind}|forest|dag) (?:, |and )*)+)(?:graph )?",
        GraphKind,
    ),
    (
        r"(?:(?:graph )?(?:(?:has|have|contains?|with) (?:no|neither)|without|{does_not} (?:contain|have)(?: any)?)|no) (?P<kinds>(?:(?:self-loops?|self loops?|loops?|self-edges|cycles?|multi-?edges|(?:multiple|parallel|duplicate|repeated|double) {links}) (?:, |and |or |nor |no |any )*)+)(?:exists? |between the same {word} )?(?:in (?:the|this) (?:given )?graph )?",
        GraphKind,
    ),
    // Permutations.
    (
        r"(?:{is_a} )?permutations? of (?:(?:the|all|integers|numbers|first|length|size) )*(?:(?P<list>L\d+) |(?:from )?(?P<first>N\d+) (?:to|through) {number} |[VE]\d+ (?:integers |numbers |elements ))",
        Permutation,
    ),
    (r"{is_a} permutations? (?:of (?:length|size) {count} |{end})", Permutation),
    (
        r"(?:each|every) (?:{value} )?(?:from|between) (?P<first>N\d+) (?:to|and) {number} (?:appears|occurs) exactly once ",
        Permutation,
    ),
    (r"(?P<noun>permutation) (?:(?P<names>{names}) )?", Permutation),
    // Alphabets.
    (
        r"(?:all (?:the )?|the )?(?:characters|letters) (?:in|of) (?:the string )?(?P<names>{names}) {is} {distinct} ",
        DistinctLetters,
    ),
    (
        r"(?:consist(?:s|ing)?|composed) (?:only )?of (?:only )?(?:the )?first (?P<value>{number}) (?P<letters>(?:(?:{letter_kind}|letters) )+)",
        FirstLetters,
    ),
    (
        r"(?:{consists_of} |(?:is|are) (?:an? |all |either |one of )?|of )(?:only )?(?:(?:exactly |(?P<at_most>at most|no more than|not more than|up to) |(?:at least|from|between)? ?(?P<low>{number}) (?:and at most|and|to) )?(?P<length>{count}) )?(?P<distinct>distinct |different )?(?:the )?(?P<letters>(?:(?:{letter_kind}|and|or|,|\( [^()~]* \)) )*(?:letters?|digits?|zeroe?s|characters?|symbols?|parentheses) (?:: )?{more_letters}*)",
        Letters,
    ),
    (r"{consists_of} (?:only )?(?P<letters>[NQL]\d+ (?:, |and |or ){more_letters}+)", Letters),
    (r"(?P<letters>binary) (?P<noun>strings?) (?:(?P<names>{names}) )?", Letters),
    (
        r"(?P<letters>(?:lower-?case|upper-?case|capital|small) (?:{letter_kind} )*)(?P<noun>letters?|characters?|strings?|words?) (?:(?P<names>{names}) )?",
        Letters,
    ),
    (
        r"(?:{is_a} )?(?:regular|correct|balanced|valid) (?:bracket|parenthes[ie]s) (?:sequence|string)s? ",
        Balanced,
    ),
    (
        r"(?:the )?(?:{value} )?(?P<values>Q\d+ (?:(?:, |and )+Q\d+ )*|V\d+ (?:(?:, |and )+V\d+ )+)(?:each )?(?:appears?|occurs?) (?:in the {noun} )?exactly once |(?:contains?|has|there is|there will be) exactly one (?:{value} )?(?P<listed>[QV]\d+ (?:(?:, |and )+(?:exactly )?one (?:{value} )?[QV]\d+ )*)",
        Once,
    ),
    // Lengths.
    (r"(?P<names>{names}) (?:have|are of) (?:the )?(?:equal|same) lengths? {end}", SameLength),
    (
        r"(?:the )?lengths? of (?:(?:the|each|every|both) )*(?:(?P<noun>{noun}) )?(?:(?P<names>{names}) )?(?:is|are|equals?) (?:equal to |exactly )?(?P<value>{number}) ",
        Length,
    ),
    (r"(?:length|size) (?:is|equals) (?:equal to |exactly )?(?P<value>{number}) ", Length),
    (
        r"(?:of|with|has|have|having) (?:an? |the )?(?:same |equal )?(?:length|size) (?:of |exactly |equal to )?(?P<value>{number}) ",
        Length,
    ),
    (r"(?:is an? )?(?P<value>N\d+) — (?:character|letter) (?:long )?string ", Length),
    // Choices.
    (r"\( (?:only )?(?P<values>zeroe?s (?:and|or) ones) \) ", Choice),
    (
        r"(?:{is}|equals?|has the value) (?:equal to )?(?:either |one of (?:the following )?(?:: )?)?(?:the )?(?:(?:characters?|letters?|strings?|words?) )?(?P<values>{constant} (?:\( [^()~]* \) )?(?:(?:, or|, and|,|or|and) {constant} (?:\( [^()~]* \) )?)+)",
        Choice,
    ),
    (r"{is} (?:equal to )?(?P<values>[NQ]\d+) (?:[.] |and |$)", Choice),
    // Order and distinctness.
    (
        r"(?:(?:any|all|every) )?(?:two )?(?:adjacent|neighbou?ring|consecutive) (?P<noun>{noun}) {is} {distinct} ",
        NeighboursDiffer,
    ),
    (
        r"no two (?:adjacent|neighbou?ring|consecutive) (?P<noun>{noun}) are (?:equal|the same) ",
        NeighboursDiffer,
    ),
    (
        r"(?:{is} )?(?:(?:given|listed|sorted|ordered|arranged) )?in (?:the )?{order} order (?:(?:of|by) (?P<names>V\d+) )?",
        Order,
    ),
    (r"(?:{is} )?(?:sorted )?{order} {end}", Order),
    (
        r"(?:, |(?:{is} )?(?:given|listed|sorted|ordered|arranged|in order) )from (?:the )?(?P<order>smallest|lowest|largest|highest) to (?:the )?(?:smallest|lowest|largest|highest) ",
        Order,
    ),
    (r"{order} (?P<noun>sequence|array) ", Order),
    (
        r"no two (?:of the )?(?:given )?(?P<noun>{word}) (?:coincide|are (?:the same|equal|identical)|(?:that )?(?:are|is|lie) (?:located |situated )?(?:at|in) the same (?:point|position|place|location)|(?:have|share|occupy) the same (?:point|position|place|location|cell|coordinates?)) ",
        DistinctRows,
    ),
    (r"(?:{is} {distinct}|(?:appears|occurs|is present|is given) (?:in the input )?at most once) ", Distinct),
    (
        r"(?:{count} )?{distinct} (?:{adjective} )*(?P<noun>{noun}) (?:(?:numbers|values) )?(?:: )?(?:(?P<names>{names}) )?",
        Distinct,
    ),
    // Kinds of numbers.
    (r"{is} (?:an? )?(?P<parity>even|odd) (?:(?:integer|number)s? )?", Parity),
    (
        r"(?:{count}|an|single) (?:{adjective} )*?(?P<parity>even|odd) (?:{adjective} )*(?P<noun>(?:integer|number)s?) (?:(?P<names>{names}) )?",
        Parity,
    ),
    (r"{is} (?:divisible by|(?:a )?multiples? of) (?P<value>{number}) ", Multiple),
    (r"{is} (?:an? )?primes? (?:numbers? )?|prime (?P<noun>integer|number) (?P<names>{names}) ", Prime),
    (r"{is} (?:an? )?(?P<sign>positive|non-?negative|non-?zero) (?:(?:integer|number)s? )?", Positive),
    (
        r"(?:{count} )?(?P<sign>positive|non-?negative|non-?zero|natural) (?:{adjective} )*(?P<noun>(?:integer|number)s?) (?:(?:numbers?|values?) )?(?:[:,] )?(?:(?P<names>{names}) )?",
        Positive,
    ),
    // Limits in words.
    (
        r"(?P<verb>{is} )?(?:(?:an? )?(?:{adjective} )*(?P<noun>{value}) )?(?:between|(?:in|within) the range(?: from| of)?|(?:ranging|ranges?) from) {ends}",
        Between,
    ),
    (
        r"(?:{is} (?:an? {value} )?|~+ |(?P<noun>{value}|lengths?) (?:(?P<names>{names}) )?)from {ends}",
        Between,
    ),
    (r"(?:{is} )?(?:in|within) the (?:range|interval) (?P<range>L\d+) ", Between),
    (r"{at_most} (?P<value>{number}) {unit}{end}", Bound(Sign::AtMost)),
    (r"{at_least} (?P<value>{number}) {unit}{end}", Bound(Sign::AtLeast)),
    (r"(?:{is} )?(?:strictly )?(?:less|smaller) than (?P<value>{number}) {unit}{end}", Bound(Sign::Less)),
    (
        r"(?:{is} )?(?:strictly )?(?:greater|larger) than (?P<value>{number}) {unit}{end}",
        Bound(Sign::Greater),
    ),
    (r"{is} (?:an? )?(?:non-?empty )?strings? ", Text),
    (r"(?:{is} )?(?:non-?empty|not empty) ", Nothing),
];

/// A story tells of much besides the input, so only these are looked for in it.
pub const OF_A_LEGEND: &[(&str, Meaning)] = &[
    (
        r"(?:given|have|has|is|consider|got|found) an? (?P<kinds>(?:{graph_kind} (?:, |and )*)+)graph ",
        GraphKind,
    ),
    (
        r"(?:graph (?:is|has|contains|does not contain)|without|there are no) (?:no )?(?P<kinds>(?:(?:{graph_kind}|self-loops|loops|multiple edges) (?:, |and |or |has |no )*)+)",
        GraphKind,
    ),
    (r"(?P<kinds>one-way|unidirectional|directed) {links} ", GraphKind),
    (
        r"(?:consist(?:s|ing)?|composed|strings?) (?:only )?of (?:only )?(?:[VE]\d+ )?(?P<letters>(?:(?:{letter_kind}|and|or|,) )*{letter} (?:(?:{letter}|{letter_kind}|and|or|,) )*)",
        Letters,
    ),
    (r"(?P<letters>binary) (?P<noun>strings?) ", Letters),
    (r"(?:given|has|have) (?:an?|two) permutations? (?:E\d+ )?(?P<names>{names}) ", Permutation),
    (
        r"(?:given|has|have) (?:an? {word} (?:V\d+ )?(?:consisting )?of )?[VE]\d+ {distinct} (?:{adjective} )*(?P<noun>{value}|points) (?:(?P<names>{names}) )?",
        Distinct,
    ),
    (r"(?:given|has|have) an? {order} (?P<noun>sequence|array) (?:(?P<names>{names}) )?", Order),
    (
        r"(?:given|has|have) an? (?P<noun>sequence|array) (?:(?P<names>{names}) |a )?(?:, )?sorted in {order} order ",
        Order,
    ),
    (r"[.] (?:any|every) two (?:{word} ){1,2}{at_distinct_places}", Distinct),
    // "Find two gifts at different positions" tells what may be chosen, and nothing of the input.
    (
        r"(?:(?:two|three|both|(?:pair|triple)s? of) {word} |(?:(?:find|choose|pick|select|take|swap|count|remove)s?|chosen) (?:\S+ ){1,3})(?:(?:that |which )?{is} )?{at_distinct_places}",
        Nothing,
    ),
    (
        r"(?:(?:there are|given|with|all|(?:has|have) [VE]\d+) (?:\S+ ){0,5}?|{is} (?:{word} )?){at_distinct_places}",
        Distinct,
    ),
    (r"[.] all (?:of )?(?:the |these |their )?(?P<noun>them|{noun}) {is} {distinct} ", Distinct),
];

/// These say the same of a graph in a story as they do in the input section.
pub const OF_A_GRAPH: &[(&str, Meaning)] = &[
    // "No two roads connect the same pair of cities."
    (
        r"no two {links} (?:that |which )?(?:connect(?:ing)?|join(?:ing)?|share|have|between) the same (?:{two_places}|endpoints|ends) ",
        Graph(&[NoRepeatedEdges]),
    ),
    // "Between any two cities there is at most one road."
    (
        r"(?:between (?:any|each|every) {two_places} (?:, )?)?(?:there )?(?:is|exists|can be|will be) {at_most} one (?:direct )?{links} (?:(?:between|connecting) (?:any|each|every|a) {two_places} (?:in the graph )?|between them )?",
        Graph(&[NoRepeatedEdges]),
    ),
    // "Each pair of cities is connected by at most one road."
    (
        r"(?:any|each|every) {two_places} (?:is|are|can be) (?:directly )?connected (?:by|with) {at_most} one {links} ",
        Graph(&[NoRepeatedEdges]),
    ),
    (r"no {two_places} (?:that )?(?:is|are) connected by more than one {links} ", Graph(&[NoRepeatedEdges])),
    // "Each edge appears at most once."
    (
        r"(?:each|every) (?:{links}|unordered pair E\d+) (?:appears|occurs|is given|is listed) (?:at most|only) once ",
        Graph(&[NoRepeatedEdges]),
    ),
    (
        r"no {links} (?:appears|occurs|is given|is listed) (?:twice|more than once) |{links} {is} {distinct} ",
        Graph(&[NoRepeatedEdges]),
    ),
    // "No road connects a city to itself."
    (
        r"no {links} (?:connects|joins|leads from|goes from|from|connecting|that connects?) an? {places} (?:to|with) itself ",
        Graph(&[NoLoops]),
    ),
    (r"(?:connects?|joins?|between) two (?:different|distinct) {places} ", Graph(&[NoLoops])),
    // "One can get from any city to any other by the roads."
    (r"{can_go} from (?:any|each|every) {word} to {any_other}{by_links}", Graph(&[Connected])),
    (r"{can_go} (?:any|each|every) {word} (?:starting )?from {any_other}{by_links}", Graph(&[Connected])),
    (r"{can_go} between (?:any|every|all) {two_places} {by_links}", Graph(&[Connected])),
    (
        r"(?:any|each|every) {word} (?:is reachable|can be reached) from {any_other}{by_links}",
        Graph(&[Connected]),
    ),
    (
        r"(?:is|exists) (?:an?|at least one) (?:path|route|way) between (?:any|every|each) {two_places} {by_links}",
        Graph(&[Connected]),
    ),
];
