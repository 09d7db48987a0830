#pragma once

#include <optional>
#include <string>

#include "keypad/host/listing_files.h"
#include "keypad/terminal/desk.h"
#include "keypad/terminal/screens/dialog.h"

namespace hp32 {

/// Brings listings in and out of the keypad's memory: by file, by name and by paste.
class Librarian {
  public:
    /// Questions are put in `dialog`. `source` is the file that the program came from, if any.
    Librarian(Desk& desk, std::optional<Dialog>& dialog, std::string source)
        : desk_{desk},
          dialog_{dialog},
          source_{std::move(source)},
          saved_{desk.calculator().state().program} {}

    void ask_to_open();
    /// Calls `then` once it has been saved.
    void ask_to_save(const std::function<void()>& then = {});
    void ask_for_model();
    /// Reads a paste as a listing, a key script or an equation, or refuses all of it.
    void take_paste(const std::string& text);

    /// The programs and equations differ from those last opened or saved.
    [[nodiscard]] bool has_unsaved_edits() const;

  private:
    enum class Replacing : std::uint8_t { clashes, everything };

    void open_text(const std::string& text, const std::string& source,
                   std::optional<int> version = std::nullopt);
    void offer(const LoadedListing& loaded, const std::string& source);
    void add(const LoadedListing& loaded, const std::string& source, Replacing replacing);
    void save_to(const std::string& path, const std::function<void()>& then);
    void report(const std::string& title, const std::string& text);

    Desk& desk_;
    std::optional<Dialog>& dialog_;
    std::string source_;
    std::shared_ptr<const Program> saved_;
};

}  // namespace hp32
