// Every kind of file that fxreel reads as a scene, in the forms that people save it in.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "support/import_files.hpp"
#include "support/process.hpp"

namespace fxreel::test {
namespace {

/// Each is ASCII, has a 60 and a 0.5 in it, and names art/dot.png.
struct SavedFile {
  std::string ending;
  std::string text;
  std::vector<std::pair<std::string, std::string>> respellings;
};

std::ostream& operator<<(std::ostream& out, const SavedFile& file) { return out << file.ending; }

std::vector<SavedFile> saved_files() {
  const std::pair<std::string, std::string> upper_colour{"#ffaa00", "#FFAA00"};
  return {
      {"json",
       R"({"background": "#ffaa00", "layers": [
        {"type": "points", "count": 60, "max_alpha": 0.5, "size": 20, "blend": "screen", "texture": "art/dot.png"}]})",
       {upper_colour, {"\n", " // note\n"}, {"}]}", ",},],}"}, {"0.5", R"("0.5")"}, {"screen", "SCREEN"}}},
      {"plist",
       particle_plist({{"speed", "0.5"}, {"maxParticles", "60"}, {"textureFileName", "art/dot.png"}}),
       {{"</string>", "</string><!-- note -->"},
        {"<string>0.5</string>", "<real> 0.5 </real>"},
        {"0.5", "0,5"}}},
      {"pex",
       R"(<particleEmitterConfig><texture name="art/dot.png"/><maxParticles value="60"/><duration value="-1"/>
        <sourcePosition x="100" y="200"/><particleLifeSpan value="0.5"/><startParticleSize value="20"/>
        <startColor red="1" green="1" blue="1" alpha="1"/><blendFuncSource value="1"/><blendFuncDestination value="1"/>
        </particleEmitterConfig>)",
       {{"\n", "<!-- note -->\n"}, {"\"", "'"}, {"0.5", "0,5"}, {"maxParticles", "MaxParticles"}}},
      {"tmx",
       R"(<map orientation="isometric" width="2" height="1" tilewidth="60" tileheight="2" backgroundcolor="#ffaa00">
        <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="art/dot.png"/></tileset>
        <layer opacity="0.5"><data encoding="csv">1,1</data></layer></map>)",
       {upper_colour,
        {"\n", "<!-- note -->\n"},
        {"isometric", "ISOMETRIC"},
        {"csv", "CSV"},
        {"1,1", "1,1,"}}},
      {"tmj",
       R"({"orientation": "isometric", "width": 2, "height": 1, "tilewidth": 60, "tileheight": 2, "backgroundcolor": "#ffaa00",
        "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "art/dot.png"}],
        "layers": [{"type": "tilelayer", "opacity": 0.5, "data": [1, 1]}]})",
       {upper_colour,
        {"\n", " // note\n"},
        {"]}]}", ",],},],}"},
        {"0.5", R"("0.5")"},
        {"isometric", "ISOMETRIC"},
        {"tilelayer", "TileLayer"}}}};
}

std::string as_utf16(std::string_view ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : ascii) bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return bytes;
}

class SavedForms : public testing::TestWithParam<SavedFile> {
 protected:
  SavedForms() {
    for (const std::string name : {"art/dot.png", "art/é té.PNG", "mes données/art/dot.png"})
      scratch.write(name, Image({2, 2}, blue));
    clean = picture_from(GetParam().text);
  }

  Image picture_from(std::string_view bytes, const std::string& name = "fx." + GetParam().ending) const {
    return render(load_file(scratch.write(name, bytes)), 20);
  }

  Scratch scratch;
  Image clean;
};

TEST_P(SavedForms, GiveTheCleanFilesPicture) {
  const std::string& text = GetParam().text;
  EXPECT_EQ(picture_from("\xEF\xBB\xBF" + text), clean);
  EXPECT_EQ(picture_from(as_utf16(text, false)), clean);
  EXPECT_EQ(picture_from(as_utf16(text, true)), clean);
  auto respellings = GetParam().respellings;
  respellings.insert(respellings.end(), {{"\n", "\r\n"},
                                         {"60", "60.0"},
                                         {"dot.png", "é té.PNG"},
                                         {"art/", text.starts_with('{') ? R"(art\\)" : R"(art\)"}});
  for (const auto& [usual, other] : respellings) {
    ASSERT_THAT(text, testing::HasSubstr(usual));
    EXPECT_NO_THROW(EXPECT_EQ(picture_from(replace_all(text, usual, other)), clean) << other) << other;
  }
  scratch.write("art/dot.png", Image({2, 2}, green));
  EXPECT_NE(picture_from(text), clean) << "the image does not show";
}

TEST(OpenStepPlist, IsNamedAsSuch) {
  const Scratch scratch;
  scratch.write("fx.plist", "{\n  maxParticles = 60;\n}\n");
  const Finished finished = run(scratch, "fxreel validate fx.plist");
  EXPECT_EQ(finished.code, 3);
  EXPECT_THAT(finished.err, testing::HasSubstr("old OpenStep form"));
}

TEST_P(SavedForms, ThatCannotBeReadSayWhy) {
  const std::string& text = GetParam().text;
  const std::vector<std::pair<std::string, std::string>> forms{
      {as_utf16(text, true).substr(2), "UTF-16 without a byte order mark"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "Git LFS pointer"},
      {"", "this file is empty"},
      {text.substr(0, text.find("60") + 1), "cut short"},
      {replace_all(text, "60", std::string("6\0", 2)), "zero byte"}};
  for (const auto& [bytes, cause] : forms)
    EXPECT_THAT(messages_of_file(scratch.write("fx." + GetParam().ending, bytes)), testing::HasSubstr(cause));
}

TEST(MissingFiles, ThatAnotherSystemWouldFindAreExplained) {
  const Scratch scratch;
  for (const std::string name : {"Art/café.png", "Art/火.png"}) scratch.write(name, Image({2, 2}, blue));
  const auto message_for = [&scratch](std::string_view file) {
    return messages_of_file(
        scratch.write("fx.json", fmt::format(R"({{"type": "image", "file": "{}"}})", file)));
  };
  EXPECT_THAT(message_for(R"(Art\tree.png)"), testing::HasSubstr("in JSON a backslash"));
  EXPECT_THAT(message_for(R"(C:\\Art\\café.png)"), testing::HasSubstr("Windows drive"));
  for (const std::string_view file : {"Art/cafe.png", "Art/水.png", "gone/café.png"})
    EXPECT_THAT(message_for(file), testing::EndsWith("No such file or directory")) << file;
  const std::string latin_1 =
      "<map tilewidth='2' tileheight='2' width='1' height='1'><imagelayer><image "
      "source='Art/caf\xE9.png'/></imagelayer></map>";
  EXPECT_THAT(messages_of_file(scratch.write("fx.tmx", latin_1)),
              testing::Not(testing::HasSubstr("cannot read")));
}

TEST_P(SavedForms, NeedNoPlainNameFolderOrLocale) {
  if (!std::filesystem::exists("/usr/share/i18n/charmaps")) GTEST_SKIP() << "this host cannot make a locale";
  std::string name = "mes données/fx.";
  for (const char letter : GetParam().ending) name += static_cast<char>(letter - 'a' + 'A');
  scratch.write(name, GetParam().text);
  scratch.write("comma.def",
                "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
  run_ok(scratch, fmt::format(R"(
    localedef --force -i comma.def ./comma 2>/dev/null || [ $? = 1 ]  # it warns of the parts left out
    unset LC_ALL; export LOCPATH=$PWD LC_NUMERIC=comma
    locale decimal_point | grep -qx , && cd art && fxreel render '../{}' -o ../a.png --time 0.333)",
                              name));
  EXPECT_EQ(scratch.read_image("a.png"), clean);
}

INSTANTIATE_TEST_SUITE_P(Formats, SavedForms, testing::ValuesIn(saved_files()),
                         [](const auto& test) { return test.param.ending; });

}  // namespace
}  // namespace fxreel::test
