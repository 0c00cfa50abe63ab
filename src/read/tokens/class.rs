//! The kinds of token, and the words of each. A list that repeats its wording needs no known words:
//! they settle which hole is which, and read a sentence that stands only once.

use std::sync::LazyLock;

use derive_more::FromStr;
use rustc_hash::FxHashMap;

use self::Class::*;
use crate::notation::names::MIDDLE;

#[derive(Clone, Copy, PartialEq, FromStr)]
#[rustfmt::skip]
pub enum Class {
    // The holes. Each may be a peg, and a number also a disk or a step.
    Number, Capital, Letter, Name,
    // Any unknown word, and then the known ones below.
    Word, Verb, Moves, Disk, Disks, Peg, From, To, On, Source, Spare, Target, Left, Mid, Right,
    Smallest, Size, Top, Nth, Step, Total, Is, Filler, Then, Took, Aside, Intro, About, Void,
    // See `signs.rs`.
    Comma, Colon, Stop, Dash, Arrow, Back, Dots, Paren, Unparen, Square, Unsquare, Brace, Unbrace,
    Break, End, Picture, Junk, Comment,
    // A whole printed position, and a hole that is being tried as a peg.
    Board, Tried,
}

#[rustfmt::skip]
const VOCABULARY: &[(Class, &str)] = &[
    (Verb, "move moved moving mv mov transfer transfers transferred transferring shift shifts shifted \
        shifting take taking put puts putting place places placed placing carry carried slide slides slid \
        go goes went send sent relocate relocated pick picked lift lifted drop dropped bring brought jump \
        jumps hop hops remove pop push return 将 將 把 移 移动 移動 搬 挪 放"),
    (Moves, "moves steps 步数 次数"),
    (Disk, "disk disc ring plate piece block 盘 盘子 圆盘 盤 盤子 圓盤 碟子"),
    (Disks, "disks discs rings plates pieces blocks all them both everything subtower substack 都 全部 所有"),
    (Peg, "peg rod pole tower stack post pillar needle column spindle pin stick pile 柱 柱子 塔 杆 座"),
    (From, "from off 从 從 由"),
    (To, "to onto into towards toward rightarrow longrightarrow 到 至 向 往"),
    (On, "on upon at"),
    (Source, "source src origin start beg begin initial"),
    (Spare, "auxiliary auxillary auxilary aux spare helper help temp tmp temporary intermediate buffer"),
    (Target, "target destination dest dst des end goal finish"),
    (Left, "left"), (Mid, MIDDLE), (Right, "right"),
    (Smallest, "smallest"),
    (Size, "small smaller medium large larger largest big bigger biggest bottom"),
    (Top, "top topmost upper uppermost 最上面 最上方 顶部"),
    (Nth, "第 号 號 st nd rd th"),
    (Step, "step turn depth level 步 步骤 步驟 次"),
    (Total, "total count 共 总共 一共 总"),
    (Is, "is are here"),
    // These mean nothing: in a move or a count, in a move only, and in a count only.
    (Filler, "the it of we you will ll number numbered num no nr id index size was has been gets 个 個 上 的 了 编号 为"),
    (Then, "first second third fourth fifth sixth seventh eighth ninth tenth let us by then next now finally \
        last lastly and again back over up down across directly straight please 然后 再 最后"),
    (Took, "that this there were in solved done completed finished puzzle took takes taken made used required needed 需要"),
    // These open a remark after a move, announce a list, and show that a text only speaks about moves.
    (Aside, "using via so because since with which leaving as atop ok valid legal successfully"),
    (Intro, "solution answer ans sequence output result list action info debug log enter input how 输入 请输入"),
    (About, "example phase 阶段 format means not minimum minimal optimal shortest best expected"),
    // What a program prints where it has no value.
    (Void, "none null nil nan undefined"),
    (Number, "one two three four five six seven eight nine ten"),
    (Number, "一 二 三 四 五 六 七 八 九"),
];

/// The class of a word in lower case, and its place in that class from 1.
pub fn look_up(word: &str) -> Option<(Class, u64)> {
    static WORDS: LazyLock<FxHashMap<&str, (Class, u64)>> = LazyLock::new(|| {
        let entries = |&(class, words): &(Class, &'static str)| {
            words.split(' ').zip((1..).map(move |at| (class, at)))
        };
        VOCABULARY.iter().flat_map(entries).collect()
    });
    WORDS.get(word).copied()
}
