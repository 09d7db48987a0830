#pragma once

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

namespace hp32 {

/// A list whose copies share what they have in common. Copying it and changing an item cost about
/// the same at any length, which is what keeps undo cheap beside a long program.
template <class Item>
class SharedList {
  public:
    class Iterator {
      public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = Item;
        using difference_type = std::ptrdiff_t;
        using pointer = const Item*;
        using reference = const Item&;

        Iterator() = default;
        Iterator(const SharedList* list, std::size_t index) : list_{list}, index_{index} {}

        const Item& operator*() const { return (*list_)[index_]; }
        Iterator& operator++() { return *this = {list_, index_ + 1}; }
        Iterator operator++(int) { return {list_, index_++}; }
        friend bool operator==(Iterator, Iterator) = default;

      private:
        const SharedList* list_ = nullptr;
        std::size_t index_ = 0;
    };

    SharedList() = default;
    // NOLINTNEXTLINE(performance-unnecessary-value-param): the items are moved from.
    explicit SharedList(std::vector<Item> items) {
        Nodes level;
        for (Item& item : items) level.push_back(leaf(std::move(item)));
        do {
            level = grouped(level);
        } while (level.size() > 1);
        if (!level.empty()) root_ = level.front();
    }

    [[nodiscard]] std::size_t size() const { return root_ ? root_->size : 0; }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] Iterator begin() const { return {this, 0}; }
    [[nodiscard]] Iterator end() const { return {this, size()}; }

    /// An item keeps its place in memory for as long as any copy of the list holds it.
    const Item& operator[](std::size_t index) const {
        const Node* node = root_.get();
        while (!node->item) node = child_holding(*node, index)->get();
        return *node->item;
    }

    /// Copies of the items from `first` up to `end`.
    [[nodiscard]] std::vector<Item> slice(std::size_t first, std::size_t end) const {
        return {Iterator{this, first}, Iterator{this, end}};
    }
    [[nodiscard]] std::vector<Item> to_vector() const { return slice(0, size()); }

    void insert(std::size_t index, Item item) {
        const auto added = leaf(std::move(item));
        if (empty()) return set_root({added});
        const bool is_last = index == size();
        set_root(edited(*root_, is_last ? index - 1 : index, [&](Nodes& leaves, auto place) {
            leaves.insert(is_last ? place + 1 : place, added);
        }));
    }

    void erase(std::size_t index) {
        set_root(edited(*root_, index, [](Nodes& leaves, auto place) { leaves.erase(place); }));
    }

    friend bool operator==(const SharedList& left, const SharedList& right) {
        return left.root_ == right.root_ || std::ranges::equal(left, right);
    }

  private:
    struct Node;
    using Nodes = std::vector<std::shared_ptr<const Node>>;
    /// A leaf holds an item, and any other node from one to `most_children` nodes of equal depth.
    struct Node {
        std::size_t size = 0;
        Nodes children;
        std::unique_ptr<const Item> item;
    };
    static constexpr std::size_t most_children = 16;

    static std::shared_ptr<const Node> leaf(Item item) {
        return std::make_shared<const Node>(
            Node{1, {}, std::make_unique<const Item>(std::move(item))});
    }

    static std::shared_ptr<const Node> parent_of(Nodes children) {
        std::size_t size = 0;
        for (const auto& child : children) size += child->size;
        return std::make_shared<const Node>(Node{size, std::move(children), nullptr});
    }

    /// Parents for `nodes`, each half full.
    static Nodes grouped(const Nodes& nodes) {
        Nodes parents;
        for (auto first = nodes.begin(); first != nodes.end();) {
            const auto end = std::ranges::next(first, most_children / 2 + 1, nodes.end());
            parents.push_back(parent_of({std::exchange(first, end), end}));
        }
        return parents;
    }

    /// Leaves `index` counting from the start of that child.
    static auto child_holding(const Node& node, std::size_t& index) {
        auto child = node.children.begin();
        for (; index >= (*child)->size; ++child) index -= (*child)->size;
        return child;
    }

    /// The children of `node` once `change(leaves, place)` has been made at the item `index`.
    template <class Change>
    static Nodes edited(const Node& node, std::size_t index, const Change& change) {
        Nodes children;
        children.reserve(node.children.size() + 1);
        children = node.children;
        const auto place = children.begin() + (child_holding(node, index) - node.children.begin());
        if ((*place)->item) {
            change(children, place);
        } else if (Nodes below = edited(**place, index, change); below.empty()) {
            children.erase(place);
        } else if (below.size() <= most_children) {
            *place = parent_of(std::move(below));
        } else {
            const Nodes halves = grouped(below);
            children.insert(children.erase(place), halves.begin(), halves.end());
        }
        return children;
    }

    void set_root(Nodes children) {
        root_ =
            parent_of(children.size() > most_children ? grouped(children) : std::move(children));
    }

    std::shared_ptr<const Node> root_;
};

}  // namespace hp32
