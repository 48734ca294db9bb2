#include "words/caption_file.hpp"

#include <algorithm>
#include <set>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "words/text_file.hpp"

namespace fxreel {

namespace {

/// From "01:02:03,456", with a point or a comma, and with or without the hours.
Seconds time_stamp(std::string_view text, int line) {
  const std::string stamp = replace_all(std::string(text.substr(0, text.find_first_of(" \t"))), ",", ".");
  const std::vector<std::string_view> parts = split(stamp, ':');
  Seconds time = 0;
  for (const std::string_view part : parts) {
    const double number = parse_number(part).value_or(-1);
    if (number < 0 || parts.size() < 2 || parts.size() > 3 || number > limits::seconds / 3600 + 60)
      refuse_line(line, fmt::format(R"(expected a time such as 00:01:02,500, found "{}")", text));
    time = 60 * time + number;
  }
  return time;
}

/// Tags such as <i> and {\an8} go, and a lone "<" stays.
std::string without_markup(std::string_view line) {
  std::string text;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char next = at + 1 < line.size() ? line[at + 1] : ' ';
    const bool is_stamp =
        next >= '0' && next <= '9' && line.substr(at, 4).find(':') != std::string_view::npos;
    const bool opens_tag =
        line[at] == '<' && (next == '/' || is_stamp || std::isalpha(static_cast<unsigned char>(next)) != 0);
    const bool opens_code = line[at] == '{' && next == '\\';
    const std::size_t end = opens_tag || opens_code ? line.substr(0, at + 256).find(opens_tag ? '>' : '}', at)
                                                    : std::string_view::npos;
    if (end == std::string_view::npos) text += line[at];
    at = end == std::string_view::npos ? at : end;
  }
  for (const auto& [entity, letter] : {std::pair("&lt;", "<"),
                                       {"&gt;", ">"},
                                       {"&nbsp;", "\u00a0"},
                                       {"&quot;", "\""},
                                       {"&lrm;", "\u200e"},
                                       {"&rlm;", "\u200f"},
                                       {"&amp;", "&"}})
    text = replace_all(std::move(text), entity, letter);
  return std::string(trimmed(text));
}

std::vector<Caption> without_overlaps(std::vector<Caption> cues) {
  constexpr std::size_t most_at_once = 8;
  std::stable_sort(cues.begin(), cues.end(),
                   [](const Caption& a, const Caption& b) { return a.start < b.start; });
  std::set<Seconds> changes;
  for (const Caption& cue : cues) changes.insert({cue.start, cue.end});
  std::vector<Caption> captions;
  std::vector<const Caption*> showing;
  auto next = cues.begin();
  for (const Seconds time : changes) {
    if (!showing.empty()) captions.back().end = time;
    for (; next != cues.end() && next->start <= time; ++next) showing.push_back(&*next);
    std::erase_if(showing, [time](const Caption* cue) { return cue->end <= time; });
    if (showing.empty()) continue;
    if (showing.size() > most_at_once)
      refuse_line(showing.back()->line, fmt::format("more than {} captions show at once", most_at_once));
    Caption& joined = captions.emplace_back(Caption{.start = time, .line = showing.back()->line});
    for (const Caption* cue : showing) joined.text += (joined.text.empty() ? "" : "\n") + cue->text;
  }
  return captions;
}

}  // namespace

CaptionFile CaptionFile::load(InputFiles& files, const std::filesystem::path& path) {
  return {path.string(), captions_in(text_of(files, path))};
}

std::vector<Caption> captions_in(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  const auto is_timing = [&lines](std::size_t i) {
    return i < lines.size() && lines[i].find("-->") != std::string_view::npos &&
           trimmed(lines[i]).find_first_of("0123456789") == 0;
  };
  const bool is_webvtt = trimmed(text).starts_with("WEBVTT");
  std::vector<Caption> cues;
  bool is_in_cue = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const int number = static_cast<int>(i) + 1;
    const std::string_view line = trimmed(lines[i]);
    if (is_timing(i)) {
      const std::size_t arrow = line.find("-->");
      const Caption& cue =
          cues.emplace_back(Caption{time_stamp(trimmed(line.substr(0, arrow)), number),
                                    time_stamp(trimmed(line.substr(arrow + 3)), number), "", number});
      if (cue.end < cue.start) refuse_line(number, "this caption ends before it starts");
      if (cues.size() > limits::captions)
        refuse_line(number,
                    fmt::format("there are more than {} captions, which is the limit", limits::captions));
      is_in_cue = true;
    } else if (line.empty()) {
      is_in_cue = is_in_cue && !is_webvtt;  // in SubRip, players read on to the next number
    } else if (parse_integer(line) && is_timing(i + 1)) {
      is_in_cue = false;
    } else if (!is_webvtt && parse_integer(line) && i > 0 && trimmed(lines[i - 1]).empty() && !cues.empty() &&
               !cues.back().text.empty()) {
      refuse_line(number + 1, "expected times such as 00:00:01,000 --> 00:00:02,500");
    } else if (is_in_cue && !without_markup(line).empty()) {
      cues.back().text += (cues.back().text.empty() ? "" : "\n") + without_markup(line);
    }
  }
  if (cues.empty() && !is_webvtt && !trimmed(text).empty())
    throw Failure(Fault::input,
                  "it has no times such as 00:00:01,000 --> 00:00:02,500, so it is neither SRT nor WebVTT");
  std::erase_if(cues, [](const Caption& cue) { return cue.text.empty(); });
  return without_overlaps(std::move(cues));
}

}  // namespace fxreel
