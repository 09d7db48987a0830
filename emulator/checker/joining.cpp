#include "emulator/checker/joining.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "emulator/checker/examples.h"
#include "emulator/instructions/link.h"
#include "emulator/listing/fit.h"
#include "emulator/text/text.h"
#include "emulator/text/wording.h"

namespace hp32 {

namespace {

class Joiner {
  public:
    Joiner(std::span<const Listing> listings, const std::optional<Model>& asked,
           std::optional<Steps> most_steps)
        : listings_{listings}, asked_{asked}, most_steps_{most_steps} {
        for (const Listing& listing : listings) models_.push_back(choose_model(listing, {}).model);
    }

    Joined run() && {
        joined_.parts.resize(listings_.size());
        for (std::size_t part = 0; part < listings_.size(); ++part) {
            if (!add(part)) return std::move(joined_);
        }
        for (std::size_t part = 0; part < listings_.size(); ++part) play_apart(part);
        for (Model model = first_model();; model = *roomier_model(model)) {
            whole_.model = model;
            const bool is_last = asked_ || roomier_model(model) == nullptr;
            if ((is_last || measure_fit(whole_, model).can_run()) && works_on(model)) {
                return finished(model);
            }
            if (is_last) return std::move(joined_);
        }
    }

  private:
    struct PlayedApart {
        std::size_t part = 0;
        bool came_out = false;
    };

    bool refuse(std::optional<std::size_t> part, std::string reason) {
        joined_.refused = part;
        joined_.refusal = std::move(reason);
        return false;
    }

    bool add(std::size_t part) {
        const std::string closing =
            listings_[part].lines.empty() ? "" : close_program(whole_.lines);
        if (!closing.empty()) joined_.parts[last_with_lines_].sentences.push_back(closing);
        LabelSet later_labels;
        for (const Listing& later : listings_.subspan(part + 1)) {
            later_labels |= labels_named(later.lines);
        }
        Renaming renaming =
            rename_beside(link(whole_.lines, {}, model_expanded), listings_[part], later_labels);
        if (!renaming.listing) return refuse(part, std::move(renaming.refusal));
        joined_.parts[part] = {renaming.labels, renaming.shared, renaming.sentences};
        renamed_.push_back(*renaming.listing);

        Listing& added = *renaming.listing;
        if (!added.lines.empty()) {
            last_with_lines_ = part;
            std::vector<std::string>& heading = added.lines.front().heading;
            heading.insert(heading.begin(), whole_.footer.begin(), whole_.footer.end());
            whole_.footer.clear();
        }
        whole_.lines.insert(whole_.lines.end(), added.lines.begin(), added.lines.end());
        whole_.footer.insert(whole_.footer.end(), added.footer.begin(), added.footer.end());
        const std::set<std::string> known{whole_.equations.begin(), whole_.equations.end()};
        for (const std::string& equation : added.equations) {
            if (!known.contains(equation)) whole_.equations.push_back(equation);
        }
        return true;
    }

    void play_apart(std::size_t part) {
        const Listing& listing = listings_[part];
        const bool can_play = measure_fit(listing, models_[part]).can_be_keyed();
        for (const Example& example : can_play
                                          ? replay_examples(listing, models_[part], most_steps_)
                                          : find_examples(listing)) {
            apart_.push_back({part, can_play && example.failure.empty()});
            if (example.failure.empty()) continue;
            joined_.parts[part].sentences.push_back(
                fmt::format("The example {} fails even on its own.", excerpt(example.keys)));
        }
    }

    /// The first that has every instruction and return level of each listing's own model.
    [[nodiscard]] Model first_model() const {
        const auto rank = [](const Model& model) {
            return std::pair{model.family, model.return_levels};
        };
        return asked_            ? *asked_
               : models_.empty() ? model_32sii
                                 : std::ranges::max(models_, {}, rank);
    }

    bool can_be_keyed(const Listing& listing, std::optional<std::size_t> part, const Model& model) {
        const std::vector<Diagnostic> faults = keying_faults(listing, measure_fit(listing, model));
        return faults.empty() || refuse(part, as_sentence(faults.front().message));
    }

    bool works_on(const Model& model) {
        // Only a listing by itself tells which model's reading of its equations is meant.
        for (std::size_t part = 0; part < listings_.size(); ++part) {
            if (!can_be_keyed(listings_[part], part, model)) return false;
        }
        if (!can_be_keyed(whole_, {}, model)) return false;
        const std::vector<Example> examples = replay_examples(whole_, model, most_steps_);
        joined_.examples = 0;
        for (std::size_t at = 0; at < examples.size(); ++at) {
            const Example& example = examples[at];
            joined_.examples += example.failure.empty() ? 1 : 0;
            if (example.failure.empty() || !apart_.at(at).came_out) continue;
            return refuse(apart_[at].part, fmt::format("The example {} would then fail: {}.",
                                                       excerpt(example.keys), example.failure));
        }
        return true;
    }

    /// Sizes and checksums differ between the families, so only those of this one stay.
    Joined finished(const Model& model) {
        std::vector<Claim> lasting;
        for (std::size_t part = 0; part < listings_.size(); ++part) {
            if (model_of_claims(listings_[part]).value_or(models_[part]).family != model.family) {
                continue;
            }
            const std::vector<Claim> claims = lasting_claims(renamed_[part], whole_);
            lasting.insert(lasting.end(), claims.begin(), claims.end());
        }
        keep_only_claims(whole_, lasting);
        return {.listing = std::move(whole_),
                .parts = std::move(joined_.parts),
                .examples = joined_.examples};
    }

    std::span<const Listing> listings_;
    std::optional<Model> asked_;
    std::optional<Steps> most_steps_;
    /// For each listing, the model that it is for.
    std::vector<Model> models_;
    std::vector<Listing> renamed_;
    /// For each example, in the order of the whole.
    std::vector<PlayedApart> apart_;
    std::size_t last_with_lines_ = 0;
    Listing whole_;
    Joined joined_;
};

}  // namespace

Joined join_listings(std::span<const Listing> listings, const std::optional<Model>& asked,
                     std::optional<Steps> most_steps) {
    return Joiner{listings, asked, most_steps}.run();
}

}  // namespace hp32
