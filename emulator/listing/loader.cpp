#include "emulator/listing/loader.h"

#include <fmt/format.h>

#include "emulator/instructions/memory_use.h"
#include "emulator/listing/clean_reader.h"
#include "emulator/listing/fit.h"

namespace hp32 {

namespace {

Reading refusal(Diagnostic reason) {
    Reading reading;
    reading.diagnostics.push_back(std::move(reason));
    return reading;
}

Reading read_text(std::string_view bytes) {
    if (auto fault = encoding_fault(bytes)) return refusal(std::move(*fault));
    const std::string text = plain_text(bytes);
    const std::vector<Row> rows = split_rows(text);
    if (auto clean = read_clean(rows)) return std::move(*clean);
    return refusal({.message = "no program found"});
}

}  // namespace

Loaded load_listing(std::string_view text, const LoadOptions& options) {
    Reading reading = read_text(text);
    Loaded loaded{.listing = {}, .diagnostics = std::move(reading.diagnostics)};
    const Listing& listing = reading.listing;
    const Model roomy = measure_fit(listing, model_32sii).can_run() ? model_32sii : model_expanded;
    loaded.model = options.model.value_or(listing.model.value_or(roomy));
    if (options.must_fit && !has_error(loaded.diagnostics)) {
        for (auto& fault : keying_faults(listing, measure_fit(listing, loaded.model))) {
            loaded.diagnostics.push_back(std::move(fault));
        }
    }
    if (!has_error(loaded.diagnostics)) loaded.listing = std::move(reading.listing);
    return loaded;
}

}  // namespace hp32
