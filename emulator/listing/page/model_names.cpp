#include "emulator/listing/page/model_names.h"

#include <algorithm>

#include "emulator/listing/syntax/spelling.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

enum class Named : std::uint8_t { nothing, another_model, this_model };

/// Models are named as `HP-41`, `HP 15C`, `DM42`, `41CV` or `35s`.
Named model_named_in(std::string_view text) {
    constexpr std::string_view suffixed =
        "11C 12C 15C 16C 20S 28S 29C 32S 33S 34C 35S 41C 42S 48G 48S";
    Named named = Named::nothing;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (at > 0 && ascii::is_alphanumeric(text[at - 1])) continue;
        std::string_view name = text.substr(at);
        const bool has_maker = take_prefix(name, "HP") || take_prefix(name, "DM");
        if (has_maker && !take_prefix(name, "-")) take_prefix(name, " ");
        if (name.size() < 2 || !ascii::is_digit(name[0]) || !ascii::is_digit(name[1])) continue;
        const std::string number = fold_spelling(name.substr(0, 3));
        const bool is_known = number.size() == 3 && suffixed.find(number) != std::string_view::npos;
        if (!has_maker && !is_known) continue;
        if (name.starts_with("32")) return Named::this_model;
        named = Named::another_model;
    }
    return named;
}

}  // namespace

bool names_only_other_models(const Scan& scan) {
    Named named = Named::nothing;
    for (const Row& row : scan.rows) named = std::max(named, model_named_in(row.text));
    return named == Named::another_model;
}

bool is_headed_foreign(const Scan& scan, std::size_t row) {
    constexpr std::size_t most_heading_rows = 4;
    const std::size_t top = row - std::min(row, most_heading_rows);
    while (row-- > top && (!scan.taken[row] || marked_comment(scan.rows[row].text))) {
        const Named named = model_named_in(scan.rows[row].text.substr(0, 400));
        if (named != Named::nothing) return named == Named::another_model;
    }
    return false;
}

bool names_only_32s(std::string_view text) {
    bool is_named = false;
    for (auto at = text.find("32"); at != std::string_view::npos; at = text.find("32", at + 2)) {
        std::string_view rest = text.substr(at + 2, 5);
        if (text.substr(0, at).ends_with("DM")) return false;
        if (!take_prefix(rest, "S")) continue;
        if (!take_prefix(rest, " ") && !take_prefix(rest, "-")) take_prefix(rest, "/");
        if (take_prefix(rest, "II") || rest.starts_with("Ⅱ")) return false;
        is_named = true;
    }
    return is_named;
}

}  // namespace hp32
