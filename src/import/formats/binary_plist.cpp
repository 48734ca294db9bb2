#include <fmt/core.h>
#include <plist/plist.h>

#include <cmath>
#include <cstdlib>

#include "base/big_endian.hpp"
#include "base/handle.hpp"
#include "base/limits.hpp"
#include "import/formats/fields.hpp"
#include "import/formats/plist.hpp"
#include "media/image/data_url.hpp"

namespace fxreel {
namespace {

/// Objects in a binary list may be shared, and libplist copies each use without any limit on depth or size.
/// So a few hundred bytes could fill all memory, unless they are weighed first.
class PlistScales {
 public:
  PlistScales(std::string_view bytes, Location where) : bytes_(bytes), where_(std::move(where)) {}

  void weigh_all() {
    const std::uint64_t trailer = bytes_.size() - 32;  // a shorter file wraps round, and is refused
    offset_size_ = integer_at(trailer + 6, 1);
    reference_size_ = integer_at(trailer + 7, 1);
    table_ = integer_at(trailer + 24, 8);
    weigh(integer_at(trailer + 16, 8), 1);
  }

  [[noreturn]] void refuse_damaged() const {
    refuse_at(where_, "this binary property list is damaged or cut short");
  }

 private:
  std::uint64_t integer_at(std::uint64_t offset, std::uint64_t size) const {
    if (size == 0 || size > 8 || offset > bytes_.size() || size > bytes_.size() - offset) refuse_damaged();
    return big_endian(bytes_.substr(offset, size));
  }

  void weigh(std::uint64_t object, std::size_t depth) {
    // The high half of an object's first byte. These two kinds and those between them have a length.
    constexpr std::uint64_t data = 4;
    constexpr std::uint64_t wide_text = 6;
    constexpr std::uint64_t array = 10;
    constexpr std::uint64_t dict = 13;
    if (depth > limits::json_depth)
      refuse_at(where_, fmt::format("nested more than {} deep", limits::json_depth));
    std::uint64_t at = integer_at(table_ + object * offset_size_, offset_size_);
    const std::uint64_t marker = integer_at(at++, 1);
    const std::uint64_t kind = marker >> 4U;
    std::uint64_t count = (kind >= data && kind <= wide_text) || kind >= array ? marker & 15U : 0;
    if (count == 15) {
      const std::uint64_t size = std::uint64_t{1} << (integer_at(at++, 1) & 15U);
      count = integer_at(at, size);
      at += size;
    }
    if (count > bytes_.size()) refuse_damaged();
    weight_ += count + 16;
    if (weight_ > limits::scene_file_bytes)
      refuse_at(where_, fmt::format("this property list holds more than {} bytes, which is the limit",
                                    limits::scene_file_bytes));
    for (std::uint64_t i = 0; kind >= array && i < count * (kind == dict ? 2 : 1); ++i)
      weigh(integer_at(at + i * reference_size_, reference_size_), depth + 1);
  }

  std::string_view bytes_;
  Location where_;
  std::uint64_t offset_size_ = 0;
  std::uint64_t reference_size_ = 0;
  std::uint64_t table_ = 0;
  std::uint64_t weight_ = 0;
};

Value value_of_node(plist_t node);

Value::Object members_of_node(plist_t dict) {
  plist_dict_iter started = nullptr;
  plist_dict_new_iter(dict, &started);
  const Handle<void, ::free> iterator(allocated(started));
  Value::Object members;
  for (;;) {
    char* name = nullptr;
    plist_t item = nullptr;
    plist_dict_next_item(dict, iterator.get(), &name, &item);
    const Handle<char, ::free> key(name);
    if (item == nullptr || !key) return members;
    members.emplace_back(key.get(), value_of_node(item));
  }
}

Value value_of_node(plist_t node) {
  std::uint64_t whole = 0;
  switch (plist_get_node_type(node)) {
    case PLIST_BOOLEAN: return plist_bool_val_is_true(node) != 0;
    case PLIST_UINT: plist_get_uint_val(node, &whole); return static_cast<std::int64_t>(whole);
    case PLIST_REAL: {
      double real = 0;
      plist_get_real_val(node, &real);
      return std::isfinite(real) ? Value(real) : Value(fmt::format("{}", real));
    }
    case PLIST_STRING: {
      const char* text = plist_get_string_ptr(node, &whole);
      return text != nullptr ? text : "";
    }
    case PLIST_DATA: {
      const char* bytes = plist_get_data_ptr(node, &whole);
      const std::string address = data_url("", {bytes, whole});
      return address.substr(address.find(',') + 1);
    }
    case PLIST_ARRAY: {
      // No importer looks inside one, and libplist takes quadratic time to walk it.
      return Value::List{};
    }
    case PLIST_DICT: return members_of_node(node);
    default: return {};
  }
}

}  // namespace

Value plist_from_binary(std::string_view bytes, const Location& where) {
  PlistScales scales(bytes, where);
  scales.weigh_all();
  plist_t parsed = nullptr;
  plist_from_bin(bytes.data(), static_cast<std::uint32_t>(bytes.size()), &parsed);
  const Handle<void, plist_free> root(parsed);
  if (!root) scales.refuse_damaged();
  return located(value_of_node(root.get()), where);
}

}  // namespace fxreel
