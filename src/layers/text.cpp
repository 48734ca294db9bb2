#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"
#include "base/limits.hpp"
#include "draw/painter.hpp"
#include "layers/font_chain.hpp"
#include "layers/lettering.hpp"
#include "media/text/text_corrections.hpp"
#include "media/text/typesetting.hpp"
#include "param/animated.hpp"
#include "param/codecs.hpp"
#include "world/layer.hpp"

namespace fxreel {

/// A text, or a whole number that stands for one, as `--set title.text=2048` gives.
struct Wording {
  std::string utf8;
};

template <>
struct Codec<Wording> {
  static bool accepts(const Value& value) { return value.text() != nullptr; }
  static void read(const Value& value, Wording& out, const Rules& rules, Reader& reader) {
    if (value.first_spelling() != nullptr) reader.note(composed_text);
    const double* number = value.number();
    if (number == nullptr || *number != std::floor(*number) || std::abs(*number) > 1e15)
      return Codec<std::string>::read(value, out.utf8, rules, reader);
    out.utf8 = fmt::format("{:.0f}", *number);
  }
  static Value write(const Wording& in, Seconds /*time*/) { return in.utf8; }
  static Shape shape(const Rules& rules) { return Codec<std::string>::shape(rules); }
};

namespace {

struct TextOutline {
  Animated<Color> color = Color{};
  Animated<double> width = 2;

  void describe(Table& table) {
    table.add("color", color, "Its colour.");
    table.add("width", width, "How far it reaches beyond the letters; at most their `size`.").length();
  }
};

struct TextShadow {
  Animated<Color> color = Color{0, 0, 0, 0.6};
  Animated<Vec2> offset = Vec2{0, -2};
  Animated<double> blur = 3;

  void describe(Table& table) {
    table.add("color", color, "Its colour. A bright one with no offset is a glow.");
    table.add("offset", offset, "From the letters.").unit(Unit::points);
    table.add("blur", blur, "The standard deviation of its soft edge.").length();
  }
};

/// Reports the letters that no font has, and tells whether there were none.
bool has_every_letter(const std::vector<std::u32string>& paragraphs, FontChain& fonts, Findings& findings) {
  constexpr std::size_t most_named = 8;
  std::vector<std::string> missing;
  for (const std::u32string& paragraph : paragraphs) {
    for (const std::u32string_view letter : letters_of(paragraph)) {
      if (missing.size() > most_named || fonts.font_for(letter) != nullptr) continue;
      const auto has_part = [&fonts](std::u32string_view part) { return fonts.font_for(part) != nullptr; };
      if (std::ranges::all_of(parts_of_letter(letter), has_part)) continue;
      if (std::ranges::count(missing, character_name(letter)) == 0) missing.push_back(character_name(letter));
    }
  }
  if (missing.empty()) return true;
  if (missing.size() > most_named) missing.back() = "others";
  findings.error("text",
                 fmt::format(R"(no font has {}; install one that does, or name its file in "fallback")",
                             listed(missing)));
  return false;
}

/// It keeps its own colours, and takes only the opacity of the text's.
PaintedRect sheet_of_glyph(const LetterBatch::Picture& picture, Color color, double pixels_per_point) {
  auto [texture, box] = picture.glyph->image(picture.size * pixels_per_point, {color.r, color.g, color.b, 1});
  return {Rect{box.min * picture.size, box.max * picture.size}.moved(picture.origin),
          {{0, 1}, {1, 0}},
          {.shader = shader::Image(), .inputs = {{std::move(texture), Sampling::mipmap}}},
          Color::white().faded(color.a)};
}

struct TextLayer final : Layer {
  Wording text;
  Animated<double> size = 32;
  Animated<Color> color = Color::white();
  std::optional<std::string> font;
  std::vector<std::string> fallback;
  FontStyle style;
  bool underline = false;
  bool strikeout = false;
  std::vector<std::string> features;
  TextDirection direction = TextDirection::automatic;
  TextAlign align = TextAlign::center;
  std::optional<double> width;
  std::optional<double> height;
  bool shrink = false;
  double min_size = 0;
  Animated<double> letter_spacing = 0;
  Animated<double> line_spacing = 1.2;
  std::optional<TextOutline> outline;
  std::optional<TextShadow> shadow;
  Animated<double> reveal = 1;
  double reveal_fade = 0;
  Vec2 reveal_offset;
  double reveal_scale = 1;

  void describe(Table& table) override {
    table.add("text", text, R"(What it says; "\n" starts a new line.)").required();
    table.add("size", size, "The font's size, which is the height of its em.").length();
    table.add("color", color, "The letters' colour. Colour emoji take only its opacity.");
    table
        .add("font", font, "An installed family, or a TrueType, OpenType or WOFF file relative to the scene.")
        .otherwise("Manrope");
    table.add("fallback", fallback, "Families or files for characters that the font lacks, in order.")
        .items({.max = limits::fallback_fonts});
    table.add("weight", style.weight, "400 is regular and 700 bold.")
        .within(1, 1000)
        .otherwise("600 for the default font, 400 for a family, a file's own");
    table.add("italic", style.italic, "Takes the family's italic, or slants the letters if it has none.");
    table.add("underline", underline, "Draws a line under the letters.");
    table.add("strikeout", strikeout, "Draws a line through the letters.");
    table.add("features", features, R"(OpenType features to turn on or off, such as "tnum" or "-kern".)")
        .items({.max = limits::font_features});
    table.add("direction", direction, "The way each paragraph runs; `auto` goes by its first letter.");
    table.add("align", align,
              "Where the lines lie in its box; `justify` widens the spaces of those that wrap.");
    table.add("width", width, "The width of its box, at which lines wrap.")
        .length()
        .otherwise("its longest line's");
    table.add("height", height, "The height of its box, in whose middle the lines lie.")
        .length()
        .otherwise("its lines'");
    table.add("shrink", shrink,
              "Makes it as much smaller as it takes to fit its box. Without a `height`, no line wraps.");
    table.add("min_size", min_size, "It shrinks no further than this.").length();
    table.add("letter_spacing", letter_spacing, "Added between letters.").unit(Unit::points);
    table.add("line_spacing", line_spacing, "From one baseline to the next, in sizes.").within(0, 100);
    table.add("outline", outline, "A band around the letters.").otherwise("none");
    table.add("shadow", shadow, "Lies behind the letters and their outline.").otherwise("none");
    table.add("reveal", reveal, "The share of its letters that show, in reading order.").within(0, 1);
    table.add("reveal_fade", reveal_fade, "How many letters fade in at once; at 0 they are typed.")
        .within(0, 100);
    table.add("reveal_offset", reveal_offset, "Where a letter comes from as it fades in.").unit(Unit::points);
    table.add("reveal_scale", reveal_scale, "How large a letter is as it starts to fade in.").within(0, 100);
  }

  void check(Findings& findings) const override {
    for (const std::string& feature : features) {
      if (is_font_feature(feature)) continue;
      findings.error("features",
                     fmt::format(R"({} is not a feature; write four letters, as in "smcp" or "-kern")",
                                 summary(feature)));
    }
    if (shrink && !width && !height) findings.error("shrink", R"(give it a "width" or a "height" to fit)");
    if (shadow && std::ranges::max(shadow->blur.values()) > 0) findings.note(Correction{"blur-edges"});
    if (reveal_fade > 0) return;
    constexpr auto idle = R"(this does nothing without "reveal_fade")";
    if (reveal_offset != Vec2{}) findings.warning("reveal_offset", idle);
    if (reveal_scale != 1) findings.warning("reveal_scale", idle);
  }

  void prepare(const Value& written, Reader& reader) override {
    Findings findings(reader, written);
    const std::optional<std::u32string> characters = characters_of(text.utf8);
    if (!characters) return findings.error("text", "it is not UTF-8");
    if (characters->size() > limits::text_characters) {
      return findings.error("text", fmt::format("it has {} characters, and the limit is {}",
                                                characters->size(), limits::text_characters));
    }
    try {
      FontChain fonts(written, style, reader);
      const std::vector<std::u32string> paragraphs = paragraphs_of(*characters);
      if (!has_every_letter(paragraphs, fonts, findings)) return;
      typeset_ = set(paragraphs, fonts, findings);
      if (shrink && !fits(paragraphs.size())) shrink_to_fit(paragraphs, fonts, findings);
    } catch (const Failure& failure) {
      findings.error("font", fmt::format("a font cannot be used: {}", failure.what()));
    }
  }

  void fit_to_loop(LoopFit& /*fit*/) override {}  // only keyframes change it

  Footprint footprint(Seconds time, Vec2 /*frame_size*/) const override {
    const Vec2 natural = metrics_at(time).box_size(*typeset_);
    return {Rect::centered({width.value_or(natural.x), height.value_or(natural.y)})};
  }

  void draw(const Moment& moment, Painter& painter) const override {
    const Seconds time = moment.time;
    const std::vector<LetterBatch> batches = letter_batches(
        *typeset_, metrics_at(time), {reveal.at(time), reveal_fade, reveal_offset, reveal_scale},
        lines_in(moment.box, time), painter.pixels_per_point());
    const auto paint = [&](const Ink& ink) {
      for (const LetterBatch& batch : batches) painter.region(batch.contours, ink.faded(batch.opacity));
    };
    const Color fill = color.at(time);
    const double spread = outline ? std::min(outline->width.at(time), size.at(time)) * shrunk_ : 0;
    // Under opaque letters the outline is solid, which leaves no seam between the two.
    const bool hollow = spread > 0 && fill.a < 1;
    if (shadow) {
      paint({shadow->color.at(time), spread, hollow && fill.a == 0, shadow->offset.at(time)});
      painter.blur(shadow->blur.at(time));
    }
    if (spread > 0) paint({outline->color.at(time), spread, hollow});
    for (const LetterBatch& batch : batches) {
      const Color faded = fill.faded(batch.opacity);
      painter.region(std::span(batch.contours).first(batch.plain_contours), {faded});
      if (faded.a <= 0) continue;
      for (const LetterBatch::Picture& picture : batch.pictures)
        painter.rect(sheet_of_glyph(picture, faded, painter.pixels_per_point()));
    }
  }

  Value::Object inspect(const Moment& moment) const override {
    return {{"size", Value::List{moment.box.size().x, moment.box.size().y}},
            {"lines", static_cast<double>(typeset_->lines.size())}};
  }

 private:
  TextMetrics metrics_at(Seconds time) const {
    return {size.at(time) * shrunk_, letter_spacing.at(time) * shrunk_, line_spacing.at(time), align};
  }

  Rect lines_in(const Rect& box, Seconds time) const {
    return height ? box.grown({0, (metrics_at(time).box_size(*typeset_).y - *height) / 2}) : box;
  }

  /// At its largest.
  bool fits(std::size_t paragraphs) const {
    const Vec2 taken = TextMetrics{std::ranges::max(size.values()) * shrunk_,
                                   std::ranges::max(letter_spacing.values()) * shrunk_,
                                   std::ranges::max(line_spacing.values())}
                           .box_size(*typeset_);
    return taken.x <= width.value_or(taken.x) + 1e-6 &&
           std::ranges::none_of(typeset_->lines, &Typeset::Line::ends_within_word) &&
           (height ? taken.y <= *height + 1e-6 : typeset_->lines.size() == paragraphs);
  }

  void shrink_to_fit(const std::vector<std::u32string>& paragraphs, FontChain& fonts, Findings& findings) {
    const auto fits_at = [&](double factor) {
      shrunk_ = factor;
      typeset_ = set(paragraphs, fonts, findings);
      return fits(paragraphs.size());
    };
    double small = std::clamp(min_size / std::max(std::ranges::max(size.values()), 1e-6), 0.01, 1.0);
    if (!fits_at(small))
      return findings.warning("text", R"(it does not fit its box, even at its "min_size")");
    for (double large = 1; large - small > 0.002;) {
      const double middle = (small + large) / 2;
      (fits_at(middle) ? small : large) = middle;
    }
    fits_at(small);
  }

  /// Lines are broken once, for the largest size and spacing, so that no word jumps while those change.
  std::shared_ptr<const Typeset> set(const std::vector<std::u32string>& paragraphs, FontChain& fonts,
                                     Findings& findings) const {
    const double em = std::max(std::ranges::max(size.values()), 1e-6);
    Typesetting typesetting{
        .font_for = [&fonts](std::u32string_view letter) { return fonts.font_for(letter); },
        .note = [&findings](Correction correction) { findings.note(correction); },
        .direction = direction,
        .width = width ? std::optional(*width / (em * shrunk_)) : std::nullopt,
        .letter_spacing = std::ranges::max(letter_spacing.values()) / em};
    const bool letters_part =
        letter_spacing.values() != std::vector{0.0} || reveal.values() != std::vector{1.0};
    if (letters_part) typesetting.features = {"-liga", "-clig"};
    typesetting.features.insert(typesetting.features.end(), features.begin(), features.end());
    std::erase_if(typesetting.features, std::not_fn(is_font_feature));  // `check` has reported them
    Typeset typeset;
    if (Font* main_font = fonts.main_font()) {
      typeset.cap_height = main_font->cap_height();
      if (underline) typeset.bars.push_back(main_font->underline());
      if (strikeout) typeset.bars.push_back(main_font->strikeout());
    }
    for (const std::u32string& paragraph : paragraphs) add_paragraph(paragraph, typesetting, typeset);
    return std::make_shared<const Typeset>(std::move(typeset));
  }

  double shrunk_ = 1;  // a factor on its size and spacing
  std::shared_ptr<const Typeset> typeset_ =
      std::make_shared<const Typeset>(Typeset{.lines = {Typeset::Line{}}});
};

}  // namespace

LayerType text_type() {
  return LayerType::of<TextLayer>("text", "A title or a paragraph in any script, sharp at any scale.");
}

}  // namespace fxreel
