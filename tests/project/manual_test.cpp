// The manual's commands work, and its links lead somewhere.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <numeric>
#include <regex>
#include <set>

#include "base/text.hpp"
#include "support/process.hpp"

namespace fxreel::test {
namespace {

/// The first group of each match.
std::vector<std::string> groups_matching(const std::string& text, const std::string& pattern) {
  const std::regex expression(pattern);
  std::vector<std::string> groups;
  for (std::sregex_iterator match(text.begin(), text.end(), expression), end; match != end; ++match)
    groups.push_back((*match)[1]);
  return groups;
}

std::vector<std::string> fenced_blocks(const std::string& page, std::string_view language) {
  const std::string opening = fmt::format("```{}\n", language);
  std::vector<std::string> blocks;
  for (auto at = page.find(opening); at != std::string::npos; at = page.find(opening, at)) {
    at += opening.size();
    blocks.push_back(page.substr(at, page.find("```", at) - at));
  }
  return blocks;
}

/// Their texts, by path.
std::map<std::filesystem::path, std::string> manual_pages() {
  std::map<std::filesystem::path, std::string> pages{{project_path("README.md"), ""}};
  for (const auto& file : std::filesystem::recursive_directory_iterator(project_path("docs"))) {
    if (file.path().extension() == ".md") pages[file.path()];
  }
  for (auto& [path, text] : pages) text = contents_of(path);
  return pages;
}

/// As GitHub makes them from the headings.
std::set<std::string> anchors_in(const std::string& page) {
  std::set<std::string> anchors;
  for (const std::string& heading : groups_matching('\n' + page, "\n#+ ([^\n]+)"))
    anchors.insert(
        replace_all(std::regex_replace(lower_case(heading), std::regex("[^\\w -]"), ""), " ", "-"));
  return anchors;
}

/// Since a line of prose too may begin with the program's name.
std::string with_code_indented(const std::string& page) {
  std::string text;
  bool in_code = false;
  for (const std::string_view line : split(page, '\n')) {
    if (line.starts_with("```")) in_code = !in_code;
    text.append(in_code ? "\n " : "\n").append(line);
  }
  return text;
}

/// Each starts an indented line, a span of code or a shell's command, and ends with it.
std::vector<std::string> command_lines_in(const std::string& text) {
  return groups_matching(text, R"((?:`|\$ |&& |\| |scripts/|\n +(?:- )?)fxreel ([a-z-][^`#|&\n]*))");
}

/// What the manual's reader is taken to have. Its commands then run as written, but for a target file that
/// shrinks the two stores' clips to a tenth of each side.
constexpr std::string_view reader_files = R"(
    ffmpeg -v error -f lavfi -i testsrc2=size=192x108:rate=10:duration=20 -preset ultrafast game.mp4
    ffmpeg -v error -f lavfi -i "aevalsrc='0.5*exp(-20*mod(t,0.5))*sin(900*t)':d=20:s=8000" music.ogg
    ffmpeg -v error -f lavfi -i sine=duration=1:sample_rate=8000 voice-en.ogg && cp voice-{en,de}.ogg && cp voice-{en,ru}.ogg
    convert -size 200x100 xc:none -fill white -draw 'circle 100,50 100,10' logo.png
    echo '{"version": 1, "targets": {
      "steam": {"size": [192, 108], "mbps": 0.2, "min_mbps": null},
      "app-store-iphone": {"size": [88, 192],  "mbps": 0.2, "min_mbps": null}}}' > tiny.json
    fxreel() { if [[ $* == *--target* ]]; then command fxreel "$@" --target-file tiny.json; else command fxreel "$@"; fi; }
)";

class Recipes : public testing::TestWithParam<std::string> {};

TEST_P(Recipes, RunAsWrittenWithNoWarning) {
  const Scratch scratch;
  const std::string page = contents_of(project_path(fmt::format("docs/{}.md", GetParam())));
  for (const std::string& name : groups_matching(page, "Save this as `([^`]+)`")) {
    const std::size_t first =
        page.find('\n', page.find("```", page.find(fmt::format("Save this as `{}`", name)))) + 1;
    scratch.write(name, page.substr(first, page.find("```", first) - first));
  }
  const std::vector<std::string> blocks = fenced_blocks(page, "sh");
  ASSERT_THAT(blocks, testing::Not(testing::IsEmpty()));
  const Finished finished =
      run(scratch, std::accumulate(blocks.begin(), blocks.end(), std::string(reader_files)));
  EXPECT_EQ(finished.code, 0) << finished.out << finished.err;
  EXPECT_THAT(finished.err, testing::Not(testing::HasSubstr("warning")));
}

std::vector<std::string> recipe_pages() {
  std::vector<std::string> names;
  for (const std::string folder : {"guides", "tutorials"}) {
    for (const auto& file : std::filesystem::directory_iterator(project_path("docs/" + folder)))
      names.push_back(folder + '/' + file.path().stem().string());
  }
  std::ranges::sort(names);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Manual, Recipes, testing::ValuesIn(recipe_pages()),
                         [](const auto& page) { return replace_all(page.param, "/", "_"); });

TEST(Readme, ItsCommandsDoTheThreeJobs) {
  const Scratch scratch;
  const std::string readme = contents_of(project_path("README.md"));
  const std::vector<std::string> scenes = fenced_blocks(readme, "json");
  ASSERT_EQ(scenes.size(), 2U);
  scratch.write("small.json", scenes[0]);
  scratch.write("trailer.json", scenes[1]);
  std::string script = std::string(reader_files) + "fxreel validate small.json\n";
  for (const std::string& block : fenced_blocks(readme, "sh")) script += block;
  const Finished finished = run(scratch, script);
  EXPECT_EQ(finished.code, 0) << finished.out << finished.err;
  EXPECT_THAT(
      scratch.files(),
      testing::IsSupersetOf({"look.png", "steam.mp4", "app-store-iphone-portrait.mp4", "effects/sparks.json",
                             "report/index.html", "gallery/index.html", "tries/index.html"}));
}

TEST(Manual, ItsCommandsAndOptionsExist) {
  const Scratch scratch;
  const std::string overview = run_ok(scratch, "fxreel --help");
  std::map<std::filesystem::path, std::string> texts = manual_pages();
  for (auto& [path, text] : texts) text = with_code_indented(text);
  std::map<std::string, std::vector<std::string>> options{{"--help", {}}, {"--version", {}}};  // by command
  for (const std::string& command : groups_matching(overview, "\n  ([a-z]+) ")) {
    const std::string help = run_ok(scratch, fmt::format("fxreel {} --help", command));
    options[command] = groups_matching(help, R"((?:\n  |,)(--?[a-z-]+))");
    texts[command + " --help"] = help;
    EXPECT_THAT(command_lines_in(help), testing::Not(testing::IsEmpty())) << command;
  }
  int lines = 0;
  for (const auto& [path, text] : texts) {
    for (const std::string& line : command_lines_in(text)) {
      const std::string command(split(line, ' ').front());

      ++lines;
      ASSERT_TRUE(options.contains(command)) << path << ": " << line;
      EXPECT_THAT(groups_matching(line, " (--?[a-z][a-z-]*)"),
                  testing::Each(testing::AnyOfArray(options.at(command))))
          << path << ": " << line;
    }
  }
  EXPECT_GT(lines, 80);
}

TEST(Manual, ItsLinksAndPicturesResolve) {
  int links = 0;
  for (const auto& [path, text] : manual_pages()) {
    for (const std::string& link : groups_matching(text, R"(\]\(([^):\s]+)\))")) {
      ++links;
      const std::vector<std::string_view> parts = split(link, '#');
      const std::filesystem::path file = parts.front().empty() ? path : path.parent_path() / parts.front();
      const bool found = exists(file) && (parts.size() == 1 ||
                                          anchors_in(contents_of(file)).contains(std::string(parts.back())));
      EXPECT_TRUE(found) << path << ": " << link;
    }
  }
  EXPECT_GT(links, 80);
}

}  // namespace
}  // namespace fxreel::test
