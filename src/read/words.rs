//! The vocabulary. The grammar knows only these classes, so a new word is one more entry here.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Verb,
    /// `moves`, which is a verb or a noun.
    Moves,
    Disk,
    /// More than one disk.
    Several,
    /// What a peg is called; standing alone, it means the whole tower.
    Peg,
    From,
    To,
    /// Means `To` once the move has a start.
    On,
    Source,
    Target,
    Top,
    Smallest,
    /// Describes a disk without telling which it is.
    Size,
    /// Makes the number beside it a place in a series.
    Nth,
    Step,
    Steps,
    Total,
    /// Means nothing in a move or in a count line.
    Filler,
    /// Means nothing in a move, and isn't found in a count line.
    Order,
    /// Means nothing in a count line, and isn't found in a move.
    Tally,
    Is,
    /// Opens a remark after a move.
    Aside,
    /// Announces a list.
    List,
    Prompt,
    Numeral(u8),
}

/// The class of a word in lower case.
#[rustfmt::skip]
pub fn classify(word: &str) -> Option<Word> {
    Some(match word {
        "move" | "moved" | "moving" | "mv" | "mov" | "transfer" | "transfers" | "transferred"
        | "transferring" | "shift" | "shifts" | "shifted" | "shifting" | "take" | "taking" | "put"
        | "puts" | "putting" | "place" | "places" | "placed" | "placing" | "carry" | "carried"
        | "slide" | "slides" | "slid" | "go" | "goes" | "went" | "send" | "sent" | "relocate"
        | "relocated" | "pick" | "picked" | "lift" | "lifted" | "drop" | "dropped" | "bring"
        | "brought" | "jump" | "jumps" | "hop" | "hops" | "remove" | "pop" | "push" | "return"
        | "将" | "將" | "把" | "移" | "移动" | "移動" | "搬" | "挪" | "放" => Word::Verb,
        "moves" => Word::Moves,
        "disk" | "disc" | "ring" | "plate" | "piece" | "block" | "盘" | "盘子" | "圆盘" | "盤"
        | "盤子" | "圓盤" | "碟子" => Word::Disk,
        "disks" | "discs" | "rings" | "plates" | "pieces" | "blocks" | "all" | "them" | "both"
        | "everything" | "subtower" | "substack" => Word::Several,
        "peg" | "rod" | "pole" | "tower" | "stack" | "post" | "pillar" | "needle" | "column"
        | "spindle" | "pin" | "stick" | "pile" | "柱" | "柱子" | "塔" | "杆" | "座" => Word::Peg,
        "from" | "off" | "从" | "從" | "由" => Word::From,
        "to" | "onto" | "into" | "towards" | "toward" | "rightarrow" | "longrightarrow" | "到"
        | "至" | "向" | "往" => Word::To,
        "on" | "upon" | "at" => Word::On,
        "source" | "src" | "origin" | "start" => Word::Source,
        "target" | "destination" | "dest" | "dst" | "end" => Word::Target,
        "top" | "topmost" | "upper" | "uppermost" | "最上面" | "最上方" | "顶部" => Word::Top,
        "smallest" => Word::Smallest,
        "small" | "smaller" | "medium" | "large" | "larger" | "largest" | "big" | "bigger"
        | "biggest" | "bottom" => Word::Size,
        "第" | "号" | "號" | "st" | "nd" | "rd" | "th" => Word::Nth,
        "step" | "turn" | "步" | "步骤" | "步驟" | "次" => Word::Step,
        "steps" | "步数" | "次数" => Word::Steps,
        "total" | "count" | "共" | "总共" | "一共" | "总" => Word::Total,
        "the" | "it" | "of" | "we" | "you" | "will" | "ll" | "number" | "numbered" | "num" | "no"
        | "nr" | "id" | "index" | "size" | "was" | "has" | "been" | "gets" | "个" | "個" | "上"
        | "的" | "了" | "编号" | "为" => Word::Filler,
        "first" | "second" | "third" | "fourth" | "fifth" | "sixth" | "seventh" | "eighth" | "ninth"
        | "tenth" | "let" | "us" | "begin" | "by" | "then" | "next" | "now" | "finally" | "last" | "lastly"
        | "and" | "again" | "back" | "over" | "up" | "down" | "across" | "directly" | "straight"
        | "please" | "然后" | "再" | "最后" => Word::Order,
        "that" | "this" | "there" | "were"
        | "in" | "solved" | "done" | "completed" | "finished" | "puzzle" | "took" | "takes"
        | "taken" | "made" | "used" | "required" | "needed" | "需要" => Word::Tally,
        "is" | "are" | "here" => Word::Is,
        "using" | "via" | "so" | "because" | "since" | "with" | "which" | "leaving" | "as"
        | "atop" | "ok" | "valid" | "legal" | "successfully" => Word::Aside,
        "solution" | "answer" | "ans" | "sequence" | "output" | "result" | "list" | "action"
        | "info" | "debug" | "log" => Word::List,
        "enter" | "input" | "how" | "输入" | "请输入" => Word::Prompt,
        _ => {
            const NUMERALS: [&str; 19] = [
                "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
                "一", "二", "三", "四", "五", "六", "七", "八", "九",
            ];
            Word::Numeral(NUMERALS.iter().position(|numeral| *numeral == word)? as u8 % 10 + 1)
        }
    })
}
