#include "emulator/checker/mistakes.h"

#include <algorithm>
#include <array>

#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// Any two names of a group can be misread for each other.
constexpr auto similar_names =
    std::to_array<std::string_view>({"STO STO+ STO- STO× STO÷",
                                     "RCL RCL+ RCL- RCL× RCL÷",
                                     "STO RCL",
                                     "STO+ RCL+",
                                     "STO- RCL-",
                                     "STO× RCL×",
                                     "STO÷ RCL÷",
                                     "GTO XEQ",
                                     "GTO STO",
                                     "ISG DSE",
                                     "INPUT VIEW",
                                     "SF CF FS?",
                                     "+ - × ÷",
                                     "- +/-",
                                     "+ Σ+",
                                     "Σ+ Σ-",
                                     "R↓ R↑ RND",
                                     "IP FP",
                                     "LN LOG",
                                     "eˣ yˣ 10ˣ x²",
                                     "SQRT x² ˣ√y",
                                     "RTN STOP PSE",
                                     "CLx CLΣ CLVARS",
                                     "x<>y x≠y? x<y? x>y? x=y? x≤y? x≥y?",
                                     "x≠0? x<0? x>0? x=0? x≤0? x≥0?",
                                     "x≠y? x≠0?",
                                     "x<y? x<0?",
                                     "x>y? x>0?",
                                     "x=y? x=0?",
                                     "x≤y? x≤0?",
                                     "x≥y? x≥0?",
                                     "y,x→θ,r θ,r→y,x",
                                     "CMPLX+ CMPLX- CMPLX× CMPLX÷"});

constexpr auto similar_operands = std::to_array<std::string_view>(
    {"I i (i)", "I J L T", "O Q D", "C G O", "U V", "V W", "V Y", "M N", "M W", "N H", "N Z", "E F",
     "P R B", "B D", "S Z", "K X", "X Y"});

/// The other words of the groups that `word` is in.
std::vector<std::string_view> similar_to(std::string_view word,
                                         std::span<const std::string_view> groups) {
    std::vector<std::string_view> found;
    for (const std::string_view group : groups) {
        std::vector<std::string_view> words = words_of(group);
        if (std::erase(words, word) > 0) found.insert(found.end(), words.begin(), words.end());
    }
    return found;
}

void add_misreading(std::vector<Misreading>& found, SlipKind kind, const std::string& text) {
    if (auto line = parse_instruction(text)) found.push_back({kind, std::move(*line)});
}

void add_look_alikes(std::vector<Misreading>& found, const Line& line) {
    const std::string name{spec(line.op).name};
    const std::string operand = operand_text(line.op, line.operand);
    for (const std::string_view other : similar_to(operand, similar_operands)) {
        add_misreading(found, SlipKind::look_alike, name + ' ' + std::string{other});
    }
    for (const std::string_view other : similar_to(name, similar_names)) {
        add_misreading(found, SlipKind::look_alike, std::string{other} + ' ' + operand);
    }
    if (line.op == op("x<>y")) add_misreading(found, SlipKind::look_alike, "x<> Y");
    if (line.op == op("x<>") && operand == "Y") add_misreading(found, SlipKind::look_alike, "x<>y");
}

void add_wrong_digits(std::vector<Misreading>& found, const Line& line) {
    constexpr std::array<std::string_view, 4> similar_digits{"0 6 8 9", "1 7", "3 5 8", "5 6"};
    const std::string text = instruction_text(line);
    add_misreading(found, SlipKind::digit,
                   instruction_text({.op = line.op, .number = -line.number}));
    for (std::size_t at = 0; at <= text.size(); ++at) {
        const auto add = [&](SlipKind kind, std::size_t removed, std::string_view inserted) {
            add_misreading(found, kind, std::string{text}.replace(at, removed, inserted));
        };
        for (const auto digit : similar_to(text.substr(at, 1), similar_digits)) {
            add(SlipKind::look_alike, 1, digit);
        }
        for (const char character : std::string_view{"0123456789.E-"}) {
            add(SlipKind::digit, 1, {&character, 1});
            add(SlipKind::digit, 0, {&character, 1});
        }
        add(SlipKind::digit, 1, "");
        if (at + 1 < text.size()) add(SlipKind::digit, 2, std::string{text[at + 1], text[at]});
    }
}

/// A token left out, doubled or swapped with the next; and in a short equation, any letter, digit
/// or operator put in or changed.
void add_wrong_tokens(std::vector<Misreading>& found, const std::string& equation) {
    constexpr std::size_t short_equation = 40;
    static const std::vector<std::string_view> characters = words_of(
        "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 . + - × ÷ ^ = ( "
        ")");
    std::vector<std::string_view> parts;
    for (const Token& token : tokenize(equation)) {
        const std::size_t size = token.kind == Token::Kind::number ? 1 : token.text.size();
        for (std::size_t at = 0; at < token.text.size(); at += size) {
            parts.push_back(token.text.substr(at, size));
        }
    }
    parts.emplace_back();
    for (std::size_t at = 0, start = 0; at < parts.size(); start += parts[at++].size()) {
        const std::string_view part = parts[at];
        const auto add = [&](SlipKind kind, std::size_t removed, std::string_view inserted) {
            found.push_back(
                {kind,
                 {.op = op("equation"),
                  .equation = std::string{equation}.replace(start, removed, inserted)}});
        };
        for (const auto groups :
             {std::span<const std::string_view>{similar_operands}, {similar_names}}) {
            for (const std::string_view other : similar_to(part, groups)) {
                add(SlipKind::look_alike, part.size(), other);
            }
        }
        add(SlipKind::token, part.size(), "");
        for (const std::string_view extra : {part, {" "}}) add(SlipKind::token, 0, extra);
        if (at + 1 < parts.size()) {
            add(SlipKind::token, part.size() + parts[at + 1].size(),
                std::string{parts[at + 1]}.append(part));
        }
        if (parts.size() > short_equation) continue;
        for (const std::string_view other : characters) {
            add(SlipKind::wrong_character, part.size(), other);
            add(SlipKind::wrong_character, 0, other);
        }
    }
}

std::u32string characters_in(const Line& line) {
    const std::string text = instruction_text(line);
    std::u32string characters;
    for (std::string_view rest = text; !rest.empty();) characters += take_character(rest);
    std::erase(characters, U' ');
    return characters;
}

}  // namespace

std::vector<Misreading> misreadings_of(const Line& line) {
    std::vector<Misreading> found;
    if (is_number(line)) {
        add_wrong_digits(found, line);
    } else if (is_equation(line)) {
        add_wrong_tokens(found, line.equation);
    } else {
        add_look_alikes(found, line);
    }
    std::erase_if(found, [&](const Misreading& each) { return same_step(each.line, line); });
    std::ranges::stable_sort(found, {}, &Misreading::kind);
    return found;
}

bool differ_by_one_character(const Line& left, const Line& right) {
    std::u32string longer = characters_in(left);
    std::u32string shorter = characters_in(right);
    if (longer.size() < shorter.size()) std::swap(longer, shorter);
    const auto [odd, other] = std::ranges::mismatch(longer, shorter);
    return odd != longer.end() &&
           std::equal(odd + 1, longer.end(), other + (longer.size() == shorter.size() ? 1 : 0),
                      shorter.end());
}

}  // namespace hp32
