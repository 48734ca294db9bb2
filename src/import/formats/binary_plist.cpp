#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "base/byte_order.hpp"
#include "base/limits.hpp"
#include "base/utf8.hpp"
#include "import/formats/fields.hpp"
#include "import/formats/plist.hpp"
#include "media/image/data_url.hpp"

namespace fxreel {
namespace {

/// Objects refer to each other by number, through a table of offsets that the last 32 bytes describe.
class BinaryPlist {
 public:
  BinaryPlist(std::string_view bytes, Location where) : bytes_(bytes), where_(std::move(where)) {}

  Value root() {
    const std::uint64_t trailer = bytes_.size() - 32;  // a shorter file wraps round, and is refused
    offset_size_ = integer_at(trailer + 6, 1);
    reference_size_ = integer_at(trailer + 7, 1);
    objects_ = integer_at(trailer + 8, 8);
    table_ = integer_at(trailer + 24, 8);
    return object(integer_at(trailer + 16, 8), 1);
  }

 private:
  /// The high half of an object's first byte. From `data` on, the low half is a length.
  enum class Kind : std::uint8_t {
    flag = 0,
    integer = 1,
    real = 2,
    data = 4,
    ascii = 5,
    utf16 = 6,
    array = 10,
    dict = 13
  };

  [[noreturn]] void refuse_damaged() const {
    refuse_at(where_, "this binary property list is damaged or cut short");
  }

  std::string_view bytes_at(std::uint64_t offset, std::uint64_t size) const {
    if (offset > bytes_.size() || size > bytes_.size() - offset) refuse_damaged();
    return bytes_.substr(offset, size);
  }

  /// Of a wider one, the low 64 bits.
  std::uint64_t integer_at(std::uint64_t offset, std::uint64_t size) const {
    if (size == 0 || size > 16) refuse_damaged();
    return big_endian(bytes_at(offset, size));
  }

  /// An object counts each time it is used, or a few hundred bytes could fill all memory.
  void count_toward_limit(std::uint64_t length) {
    if (length > bytes_.size()) refuse_damaged();
    weight_ += length + 16;
    if (weight_ > limits::scene_file_bytes)
      refuse_at(where_, fmt::format("this property list holds more than {} bytes, which is the limit",
                                    limits::scene_file_bytes));
  }

  Value object(std::uint64_t number, std::size_t depth) {
    if (number >= objects_) refuse_damaged();
    if (depth > limits::json_depth)
      refuse_at(where_, fmt::format("nested more than {} deep", limits::json_depth));
    std::uint64_t at = integer_at(table_ + number * offset_size_, offset_size_);
    const std::uint64_t marker = integer_at(at++, 1);
    const auto kind = static_cast<Kind>(marker >> 4U);
    const std::uint64_t low = marker & 15U;
    std::uint64_t length = kind >= Kind::data ? low : 0;
    if (length == 15) {
      const std::uint64_t size = std::uint64_t{1} << (integer_at(at++, 1) & 15U);
      length = integer_at(at, size);
      at += size;
    }
    count_toward_limit(length);
    switch (kind) {
      case Kind::flag: return low == 8 || low == 9 ? Value(low == 9) : Value();
      case Kind::integer: return static_cast<std::int64_t>(integer_at(at, std::uint64_t{1} << low));
      case Kind::real: return real_at(at, std::uint64_t{1} << low);
      case Kind::data: return base64_of(bytes_at(at, length));
      case Kind::ascii: return valid_utf8(bytes_at(at, length));
      case Kind::utf16: return utf16_at(at, length);
      case Kind::array: return items_at(at, length, depth);
      case Kind::dict: return members_at(at, length, depth);
    }
    return {};  // dates and the like, which no importer reads
  }

  Value real_at(std::uint64_t at, std::uint64_t size) const {
    if (size != sizeof(float) && size != sizeof(double)) refuse_damaged();
    const std::uint64_t bits = integer_at(at, size);
    const double real = size == sizeof(double) ? std::bit_cast<double>(bits)
                                               : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return std::isfinite(real) ? Value(real) : Value(fmt::format("{}", real));
  }

  std::string utf16_at(std::uint64_t at, std::uint64_t units) const {
    std::optional<std::string> text = as_utf8("\xFE\xFF" + std::string(bytes_at(at, 2 * units)));
    if (!text) refuse_damaged();
    return std::move(*text);
  }

  Value::List items_at(std::uint64_t at, std::uint64_t count, std::size_t depth) {
    Value::List items;
    for (std::uint64_t i = 0; i < count; ++i)
      items.push_back(object(integer_at(at + i * reference_size_, reference_size_), depth + 1));
    return items;
  }

  /// All the keys come first, and then their values.
  Value::Object members_at(std::uint64_t at, std::uint64_t count, std::size_t depth) {
    Value::List items = items_at(at, 2 * count, depth);
    Value::Object members;
    for (std::size_t i = 0; i < count; ++i) {
      if (items[i].text() == nullptr) refuse_damaged();
      members.emplace_back(*items[i].text(), std::move(items[count + i]));
    }
    return members;
  }

  std::string_view bytes_;
  Location where_;
  std::uint64_t offset_size_ = 0;
  std::uint64_t reference_size_ = 0;
  std::uint64_t objects_ = 0;
  std::uint64_t table_ = 0;
  std::uint64_t weight_ = 0;
};

}  // namespace

Value plist_from_binary(std::string_view bytes, const Location& where) {
  return located(BinaryPlist(bytes, where).root(), where);
}

}  // namespace fxreel
