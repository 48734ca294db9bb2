#include "report/test_report.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "json/json.hpp"
#include "media/image/data_url.hpp"
#include "report/junit.hpp"
#include "report/page.hpp"

namespace fxreel {
namespace {

constexpr PageFile report_page_file{"index.html", "<title>fxreel test</title>", "test report"};
constexpr PageFile report_data_file{"results.json", "\"counts\": {", "test report"};

std::vector<std::size_t> worst_first(const std::vector<Result>& results) {
  std::vector<std::size_t> order(results.size());
  std::iota(order.begin(), order.end(), 0);
  const auto rank = [&](std::size_t i) {
    return std::pair(results[i].verdict, results[i].difference ? -results[i].difference->weight : 0);
  };
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
  return order;
}

/// Safe in a path and in an address.
std::string file_stem(std::string name) {
  constexpr std::size_t longest = 100;
  const auto is_odd = [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '_'; };
  name = lower_case(name.substr(name.size() - std::min(name.size(), longest)));
  std::ranges::replace_if(name, is_odd, '-');
  return name;
}

}  // namespace

TestReport::TestReport(std::filesystem::path folder) : folder_(std::move(folder)) {
  for (const PageFile& file : {report_page_file, report_data_file}) {
    file.check_free_in(folder_);
    check_writable(folder_ / file.name);
  }
}

void TestReport::take_evidence(TestRun& run) {
  Result& result = run.results.back();
  const Evidence evidence = std::exchange(result.evidence, {});
  const auto save = [&](std::string_view role, const std::string& png) {
    if (png.empty()) return;
    const std::string file =
        fmt::format("images/{:03}-{}.{}.png", run.results.size(), file_stem(result.name()), role);
    write_file(folder_ / file, png, Durability::crash);
    pictures_[run.results.size() - 1].push_back({role, file, png.size()});
  };
  save("expected", evidence.expected);
  save("actual", evidence.actual);
  save("difference", evidence.difference);
}

void TestReport::remove_earlier_pictures() const {
  namespace fs = std::filesystem;
  std::set<fs::path> current;
  for (const auto& of_result : pictures_) {
    for (const Picture& picture : of_result.second) current.insert(fs::path(picture.file).filename());
  }
  std::error_code unlisted;  // there is no such folder before the first failure
  for (fs::directory_iterator entry(folder_ / "images", unlisted);
       !unlisted && entry != fs::directory_iterator(); entry.increment(unlisted)) {
    const fs::path name = entry->path().filename();
    const bool ours =
        fnmatch("+([0-9])-*([-_a-z0-9]).@(expected|actual|difference).png", name.c_str(), FNM_EXTMATCH) == 0;
    std::error_code error;
    if (ours && !current.contains(name)) fs::remove(entry->path(), error);
    if (error)
      throw Failure(Fault::output,
                    fmt::format("cannot remove {}: {}", entry->path().string(), error.message()));
  }
}

Value TestReport::page_data(const TestRun& run) const {
  Value::List results;
  // Pictures go into the page itself, worst first, up to a limit. The rest are linked, so that it opens.
  std::size_t total_bytes = 0;
  for (const std::size_t index : worst_first(run.results)) {
    Value& result = results.emplace_back(as_json(run.results[index]));
    const auto found = pictures_.find(index);
    if (found == pictures_.end()) continue;
    for (const Picture& picture : found->second) total_bytes += picture.bytes;
    Value& addresses = result.set("pictures", Value::Object{});
    for (const Picture& picture : found->second) {
      addresses.set(picture.role, total_bytes > limits::report_picture_bytes
                                      ? picture.file
                                      : data_url("image/png", read_file(folder_ / picture.file,
                                                                        limits::report_picture_bytes)));
    }
  }
  Value data = as_json(run);
  data.set("results", std::move(results));
  return data;
}

std::filesystem::path TestReport::write(const TestRun& run) const {
  write_file(folder_ / report_data_file.name, to_json(as_json(run)));
  write_file(folder_ / "junit.xml", junit_xml(run));
  std::filesystem::path path = folder_ / report_page_file.name;
  write_file(path, standalone_page("src/report/page/report.html", page_data(run)));
  return path;
}

}  // namespace fxreel
