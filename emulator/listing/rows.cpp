#include "emulator/listing/rows.h"

#include <algorithm>

#include "emulator/text/text.h"

namespace hp32 {

std::vector<Row> split_rows(std::string_view text) {
    std::vector<Row> rows;
    bool after_blank = true;
    for (std::size_t number = 1; !text.empty() && rows.size() <= max_rows; ++number) {
        const std::size_t length = std::min(text.find('\n'), text.size());
        const std::string_view row = trim_end(text.substr(0, length));
        if (!row.empty()) rows.push_back({row, number, after_blank});
        after_blank = row.empty();
        text.remove_prefix(std::min(length + 1, text.size()));
    }
    return rows;
}

std::string as_comment(std::string_view text) {
    std::string spaced{trim_end(text)};
    std::ranges::replace_if(spaced, ascii::is_space, ' ');
    return printable(spaced);
}

}  // namespace hp32
