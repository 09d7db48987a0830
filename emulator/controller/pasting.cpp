// The controller's pastes: a listing is opened, and a key script is played a slice at a time.

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/script/equation_words.h"
#include "emulator/controller/controller.h"
#include "emulator/controller/cures.h"
#include "emulator/controller/opening.h"
#include "emulator/text/text.h"
#include "emulator/text/wording.h"

namespace hp32 {
namespace {

bool has_text(std::string_view text, std::string_view capitals) {
    const auto is_same = [](char c, char capital) { return ascii::upper(c) == capital; };
    return std::search(text.begin(), text.end(), capitals.begin(), capitals.end(), is_same) !=
           text.end();
}

/// The next key would clear the message, and the program would go on without that line.
bool has_refused_line(const Calculator& calculator) {
    const Status error = calculator.error();
    return calculator.state().workspace != Workspace::stack &&
           (error == Status::memory_full || error == Status::duplicate_label);
}

}  // namespace

void Controller::perform(const Paste& paste) {
    session_.notice = {};
    if (held_) return;
    if (typed_.starts_with(';')) return type_comment(printable(trimmed(plain_text(paste.text))));
    if (!read_typed(TextEnd::closed)) return;
    session_.key_in({Word::Kind::space});
    is_in_name_ = false;
    if (paste.text.size() > max_script_bytes) {
        return open_pasted(paste.text, load_programs(paste.text));
    }
    // Only after PRGM does a key script have any use for LBL.
    if (has_text(paste.text, "LBL") && !has_text(paste.text, "PRGM") &&
        !is_typing_text(calculator().state())) {
        const Loaded loaded = load_programs(paste.text);
        if (loaded.listing || calculator().state().workspace != Workspace::program) {
            return open_pasted(paste.text, loaded);
        }
    }
    if (calculator().running()) return complain_of_run();
    session_.begin_change();
    paste_.emplace(paste.text);
    pasted_text_ = paste.text;
    key_pasted_words(1024);
}

void Controller::open_pasted(const std::string& text, const Loaded& loaded) {
    if (options_.shows_pasted_listings) return request(ShowListing{text});
    offer_listing({std::string{paste_name}, text}, loaded);
}

void Controller::key_pasted_words(Steps budget) {
    plan_to_keep();
    const Variables before = calculator().machine().variables;
    for (Steps count = 0; paste_ && count < budget / 4 + 1 && !calculator().running(); ++count) {
        const std::optional<Word> word = session_.next_word(*paste_);
        if (!word) {
            paste_.reset();
            session_.key_in({Word::Kind::space});
        } else if (word->refusal) {
            refuse_paste(*word->refusal);
        } else {
            session_.key_in(*word);
            if (has_refused_line(calculator())) take_back_paste(session_.notice);
        }
    }
    has_stored_by_key_ = has_stored_by_key_ || calculator().machine().variables != before;
    if (!paste_) pasted_text_.clear();
}

/// All of it is taken back, unless it only ends in a question. It may be a listing instead.
void Controller::refuse_paste(const Refusal& refusal) {
    const Script script = *std::exchange(paste_, std::nullopt);
    if (refusal.interpretations.size() > 1 && trimmed(script.rest()).empty()) {
        return ask_which_is_meant(refusal);
    }
    const Loaded loaded = load_programs(pasted_text_);
    const bool has_rows = trimmed(pasted_text_).find_first_of("\r\n") != std::string_view::npos;
    const bool has_label = has_text(pasted_text_, "LBL");
    // With no label, a script with a slip in it could pass for lines with comments.
    const bool is_program = loaded.listing ? has_label || !loaded.listing->equations.empty() ||
                                                 has_text(pasted_text_, ";")
                                           : has_label && has_rows && script.row() == 1;
    if (is_program && refusal.model == nullptr) {
        session_.abandon_change();
        return open_pasted(pasted_text_, loaded);
    }
    const ScriptFault fault = script.fault(refusal);
    const std::string place = has_rows ? fmt::format("row {}: ", fault.row) : "";
    take_back_paste({as_sentence(place + fault.message), true, offer_of_model(fault.model)});
}

void Controller::take_back_paste(Notice cause) {
    paste_.reset();
    session_.abandon_change();
    cause.text.insert(0, "Nothing was pasted. ");
    session_.notice = std::move(cause);
    refused_paste_ = Paste{pasted_text_};
}

void Controller::stop_pasting() {
    if (!paste_) return;
    const std::size_t left = words_of(paste_->rest()).size();
    if (left > 0) {
        session_.complain(
            fmt::format("The paste was stopped with {} still to go.", counted(left, "word")));
    }
    paste_.reset();
}

}  // namespace hp32
