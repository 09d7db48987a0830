#include "emulator/hanoi/languages.h"

#include <nlohmann/json.hpp>

namespace hp32 {

std::string Languages::part_at(const Machine& machine, const Program& program) const {
    Address address = machine.pc;
    for (int depth = machine.returns.depth;; address = machine.returns.addresses[--depth] - 1) {
        const std::string line = program.line_name(address);
        for (const Part& part : parts) {
            if (line >= part.first_line && line <= part.last_line) return part.name;
        }
        if (depth == 0) return "";
    }
}

Languages read_languages(std::string_view json) {
    using Json = nlohmann::json;
    const Json file = Json::parse(json);
    Languages read;
    for (const Json& part : file.at("parts")) {
        read.parts.push_back({part.at(0), part.at(1), part.at(2)});
    }
    for (const Json& language : file.at("languages")) {
        read.languages.push_back({language.at("name"), {}});
        for (const Json& row : language.at("rows")) {
            read.languages.back().rows.push_back(
                {row.at(0), std::vector<std::string>(row.begin() + 1, row.end())});
        }
    }
    return read;
}

}  // namespace hp32
