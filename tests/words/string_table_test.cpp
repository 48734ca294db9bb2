#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/failure.hpp"
#include "words/caption_file.hpp"
#include "words/string_table.hpp"

namespace fxreel::test {

namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string listing_of(const std::vector<StringTable::Language>& languages) {
  std::string text;
  for (const StringTable::Language& language : languages) {
    for (const auto& [key, entry] : language.entries)
      text += language.name + ':' + key + '=' + entry.text + '|';
  }
  return text;
}

TEST(StringTables, ReadTheSameHoweverASpreadsheetSavedThem) {
  for (const char* text :
       {"key,en,de\nbuy,\"Buy, now\",Kaufen\nhi,Hi,Hallo\n", "key;en;de\nbuy;Buy, now;Kaufen\nhi;Hi;Hallo",
        "Key\ten\tde\nbuy\tBuy, now\tKaufen\n\t\t\nhi\tHi\tHallo\n",
        "Trailer words;;\n\nID;en;de\nbuy; Buy, now ;Kaufen\nhi;Hi;Hallo\n",
        "sep=;\nkey;en;de\nbuy;Buy, now;Kaufen\nhi;Hi;Hallo\n",
        ",key,Notes,en,de,\n,buy,short,\"Buy, now\",Kaufen,\n,hi,,Hi,Hallo,\n",
        "en,de,key\n\"Buy, now\",Kaufen,buy\nHi,Hallo,hi\n",
        ",en,de\nbuy,\"Buy, now\",Kaufen\nhi,Hi,Hallo\n"})
    EXPECT_EQ(listing_of(languages_in_csv(text)), "en:buy=Buy, now|en:hi=Hi|de:buy=Kaufen|de:hi=Hallo|")
        << text;
  EXPECT_EQ(listing_of(languages_in_csv("key,en\na,\"one\n\"\"two\"\"\"\nb,x\\ny\n")),
            "en:a=one\n\"two\"|en:b=x\ny|");
  EXPECT_EQ(listing_of(languages_in_csv("key,en\r\na,12\" tall\r\nb, \"say \"hi\" now\" \r\nc,\"\"")),
            R"(en:a=12" tall|en:b=say "hi" now|en:c=|)");
}

TEST(StringTables, NameTheLineOfAFault) {
  const std::map<std::string, std::string> faults{
      {"key,en\na,x\nb,\"open\n", "line 3: a quote is never closed"},
      {"key,en\na,\"x\ny\"\nb,\"open", "line 4: a quote is never closed"},
      {"key,en\na,x\n\na,y\n", R"(line 4: the key "a" is already on line 2)"},
      {"key,en\na,x\nc,z\nb,one, two\n", R"(line 4: "two" is in a column with no heading)"},
      {"just words\n", "no header row"}};
  for (const auto& fault : faults)
    EXPECT_THAT([&] { languages_in_csv(fault.first); }, ThrowsMessage<Failure>(HasSubstr(fault.second)));
}

TEST(StringTables, ReadGettextWithContextsAndLeaveFuzzyEntriesUntranslated) {
  const StringTable::Language language = language_in_po(R"(msgid ""
msgstr "Language: pt_BR\n"

#: scene.json:3
msgid "Buy "
"now"
msgstr "Compre \"já\"\n"
"mesmo"

msgctxt "menu"
msgid "Play"
msgstr "Jogar"

#, fuzzy
msgid "Soon"
msgstr "Logo"

#~ msgid "Old"
#~ msgstr "Velho"
)");
  EXPECT_EQ(listing_of({language}), "pt_BR:Buy now=Compre \"já\"\nmesmo|pt_BR:Soon=|pt_BR:menu|Play=Jogar|");
  EXPECT_TRUE(is_same_language("pt-br", language.name));
}

std::string listing_of(const std::vector<Caption>& captions) {
  std::string text;
  for (const Caption& caption : captions)
    text += fmt::format("{}-{} {}|", caption.start, caption.end, caption.text);
  return text;
}

TEST(CaptionFiles, ReadSrtAndWebVttAlike) {
  for (const char* text : {"1\n00:00:01,000 --> 00:00:02,500\n<i>Tom</i> & Jo\nrun\n\n2\n00:01:00,000 --> "
                           "00:01:01,000\n{\\an8}1 < 2\n",
                           "WEBVTT - title\n\nNOTE a remark\n\nfirst\n00:01.000 --> 00:02.500 "
                           "align:start\n<v A>Tom &amp; Jo\nrun\n\n\n01:00.000 --> 01:01.000\n1 &lt; 2"})
    EXPECT_EQ(listing_of(captions_in(text)), "1-2.5 Tom & Jo\nrun|60-61 1 < 2|") << text;
}

TEST(CaptionFiles, JoinThoseThatOverlapAndLocateABadTime) {
  EXPECT_EQ(listing_of(captions_in("00:01.000 --> 00:03.000\na\n\n00:02.000 --> 00:04.000\nb\n")),
            "1-2 a|2-3 a\nb|3-4 b|");
  EXPECT_THAT([] { captions_in("1\n00:00:02,000 --> 00:00:01,000\na\n"); },
              ThrowsMessage<Failure>(HasSubstr("line 2")));
  EXPECT_THAT([] { captions_in("1\n00:00:02,000 --> soon\na\n"); },
              ThrowsMessage<Failure>(HasSubstr("line 2")));
}

}  // namespace

}  // namespace fxreel::test
