#include "tests/dm32/d32_rules.h"

#include <algorithm>
#include <iterator>
#include <regex>
#include <set>
#include <sstream>

namespace hp32::test {

namespace {

using WordSet = std::set<std::string, std::less<>>;

WordSet word_set(const std::string& words) {
    std::istringstream stream{words};
    return {std::istream_iterator<std::string>{stream}, {}};
}

/// Both a program line and a token of an equation.
const std::string dm32_values =
    R"(+ - * \mul; \div; \pi; RANDOM n \Sig;x \Sig;y \Sig;x\sqr; \Sig;y\sqr; \Sig;xy \xbar; \ybar;
       \xbar;w sx sy \sig;x \sig;y r m b )";

/// Both a program line and, with a bracket, a token.
const std::string dm32_functions =
    R"(SQRT LN LOG IP FP ABS RND SIN COS TAN ASIN ACOS ATAN SINH COSH TANH ASINH ACOSH ATANH %CHG x!
       Cn,r Pn,r \xhat; \yhat; \rarr;HR \rarr;HMS \rarr;DEG \rarr;RAD \rarr;KG \rarr;LB \rarr;CM
       \rarr;IN \rarr;L \rarr;GAL \rarr;\deg;C \rarr;\deg;F )";

const std::string dm32_other_lines =
    R"(ENTER CLx CLVARS CL\Sig; x<>y R\down; R\up; LASTx +/- 1/x % x\sqr; y\powx; \powx;\sqrt;y
       e\powx; 10\powx; SEED y,x\rarr;\theta;,r \theta;,r\rarr;y,x \Sig;+ \Sig;- CMPLX+/- CMPLX1/x
       CMPLXLN CMPLXe\powx; CMPLXSIN CMPLXCOS CMPLXTAN CMPLX+ CMPLX- CMPLX\mul; CMPLX\div;
       CMPLXy\powx; DEG RAD GRAD ALL RADIX. RADIX, DEC HEX OCT BIN /c RTN STOP PSE x\neq;y? x\le;y?
       x<y? x>y? x\ge;y? x=y? x\neq;0? x\le;0? x<0? x>0? x\ge;0? x=0?)";

bool fully_matches(const std::string& text, const std::regex& pattern) {
    return std::regex_match(text, pattern);
}

bool is_keyed_number(const std::string& word) {
    static const std::regex number{R"(-?\d+(\.\d*)?(E-?\d+)?|-?\d+\.\d*\.\d*)"};
    return fully_matches(word, number);
}

bool is_dm32_token(const std::string& word) {
    static const WordSet plain = word_set(dm32_values + R"(^ = ( ) _ i \blpar;i\brpar;)");
    static const WordSet calls = word_set(dm32_functions + "SQ INV EXP ALOG XROOT");
    if (word.size() == 1 && word[0] >= 'A' && word[0] <= 'Z') return true;
    return plain.contains(word) ||
           (word.ends_with('(') && calls.contains(word.substr(0, word.size() - 1))) ||
           is_keyed_number(word);
}

bool is_dm32_line(const std::string& row) {
    static const WordSet plain = word_set(dm32_values + dm32_functions + dm32_other_lines);
    static const std::regex with_operand{
        R"(((STO|RCL)(\+|-|\\mul;|\\div;)?|x<>|ISG|DSE|INPUT|VIEW|SOLVE|\\integ;FN d))"
        R"(( [A-Zi]|\\blpar;i\\brpar;)|(GTO|XEQ|FN=)( [A-Z]|\\blpar;i\\brpar;)|LBL [A-Z])"
        R"(|(FIX|SCI|ENG|SF|CF|FS\?) (\d|10|11))"};
    return plain.contains(row) || is_keyed_number(row) || fully_matches(row, with_operand);
}

bool is_dm32_setting(const std::string& row) {
    static const std::regex setting{
        R"((S[XYZTL]|R[A-Zi]|R[1-9]\d\d|RANDSEED): ?-?\d+(\.\d*)?([Ee]-?\d+)?|F(\d|10|11))"
        R"(|MTRIG: (DEG|RAD|GRAD)|MFMT: (ALL|(FIX|SCI|ENG) (\d|10|11))|MDOTINV|MFRAC|FN= [A-Z])"
        R"(|NAME:.*|(EQN)?PTR: \d+)"};
    static const std::regex denominator{R"(M/C: \d{1,4})"};
    if (!fully_matches(row, denominator)) return fully_matches(row, setting);
    return std::stoi(row.substr(5)) >= 2 && std::stoi(row.substr(5)) <= 4095;
}

class StrictReader {
  public:
    /// The objection to a row that has neither comment nor outer spaces, if there is one.
    std::string take(const std::string& row) {
        if (is_wrapped_) return take_equation(row);
        if (row == "PGM" || row == "EQN" || row == section_ + "END") {
            if (row.ends_with("END") == section_.empty()) return "Cannot parse line";
            section_ = row.ends_with("END") ? "" : row;
            return "";
        }
        if (section_.empty()) return is_dm32_setting(row) ? "" : "Cannot parse line";
        if (section_ == "EQN") return take_equation(row);
        if (row.starts_with("EQN: ")) return take_equation(row.substr(5));
        if (row.starts_with("LBL ") && !labels_.insert(row).second) return "Duplicate label";
        return is_dm32_line(row) ? "" : "Unknown string";
    }

  private:
    std::string take_equation(std::string row) {
        is_wrapped_ = row.ends_with('\\');
        if (is_wrapped_) row.pop_back();
        return std::ranges::all_of(word_set(row), is_dm32_token) ? "" : "Unknown string";
    }

    std::string section_;
    WordSet labels_;
    bool is_wrapped_ = false;
};

}  // namespace

std::string dm32_objection(std::string_view file) {
    StrictReader reader;
    std::istringstream rows{std::string{file}};
    int number = 0;
    for (std::string row; std::getline(rows, row);) {
        const std::string place = std::to_string(++number) + ": ";
        if (row.size() > 132) return place + "Row too long";
        if (std::ranges::any_of(row, [](char c) { return (c & 0x80) != 0; })) {
            return place + "Not ASCII";
        }
        row = row.substr(0, row.find('#'));
        row.erase(row.find_last_not_of(" \t\r") + 1).erase(0, row.find_first_not_of(" \t"));
        const std::string objection = row.empty() ? "" : reader.take(row);
        if (!objection.empty()) return place + objection;
    }
    return "";
}

}  // namespace hp32::test
