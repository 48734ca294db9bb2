#include <fmt/format.h>

#include "base/files.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "golden/comparison.hpp"
#include "job/output_names.hpp"
#include "json/json.hpp"
#include "param/codecs.hpp"
#include "report/test_report.hpp"

namespace fxreel {
namespace {

using Count = Option::Count;

constexpr Option expected_option{"A", "", Count::required,
                                 "The expected image, in any format that a scene takes"};
constexpr Option actual_option{"B", "", Count::required, "The actual image"};
constexpr Option output_option{"-o,--output", "DIFF.png", Count::optional,
                               "Writes a picture of the differences"};
constexpr Option page_option{"--report", "DIR", Count::optional, "Writes a page to compare them in"};
constexpr Option rounding_option{"--rounding", "", Count::flag,
                                 "Forgives scattered differences of one level"};
constexpr Option mask_option{"--mask", "IMAGE", Count::optional,
                             "What lies under its white parts is not compared"};
constexpr Option ignore_option{"--ignore", "X,Y,W,H", Count::any,
                               "A rectangle not to compare, in pixels from the top left"};
/// Each is a key of a scene's tolerance.
constexpr std::array number_options{
    Option{"--channel", "LEVELS", Count::optional,
           "A pixel differs if a channel is off by more (default: 0)"},
    Option{"--perceptual", "DISTANCE", Count::optional,
           "And only if it looks this far off; about 2 is just noticeable"},
    Option{"--pixels", "N", Count::optional,
           "How many pixels may differ (default: 0, or any with --density)"},
    Option{"--density", "SHARE", Count::optional, "The share of any 16 x 16 pixels that may differ"}};

Region region_of(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, ',');
  std::vector<double> numbers;
  for (const std::string_view part : parts) {
    if (const double number = parse_number(part).value_or(-1); number >= 0) numbers.push_back(number);
  }
  if (parts.size() != 4 || numbers.size() != 4)
    refuse_value(ignore_option, "X,Y,W,H, such as 0,0,120,40", text);
  return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

template <class Read>
auto read_input(const std::string& path, const Read& read) {
  try {
    return read(path);
  } catch (const Failure& failure) {
    throw Failure(Fault::input, fmt::format("cannot read {}: {}", path, failure.what()));
  }
}

Image image_at(const std::string& path) { return Assets().image(path); }

Tolerance tolerance_of(const Arguments& arguments) {
  Value keys = Value::Object{};
  for (const Option& option : number_options) {
    if (const auto text = arguments.one(option)) {
      const std::string key(option.names.substr(2));
      keys.set(key, Override::from_option(key, *text, fmt::format("{} {}", option.names, *text)).value);
    }
  }
  Diagnostics diagnostics;
  Reader reader(diagnostics);
  Tolerance tolerance{.rounding = arguments.has(rounding_option)};
  Codec<Tolerance>::read(keys, tolerance, {}, reader);
  diagnostics.throw_if_failed();
  for (const std::string& text : arguments.all(ignore_option)) tolerance.ignore.push_back(region_of(text));
  if (const auto mask = arguments.one(mask_option))
    tolerance.mask.texture =
        read_input(*mask, [](const std::string& path) { return Assets().texture(path); });
  return tolerance;
}

void check_output(const Arguments& arguments, const std::string& output) {
  if (!lower_case(output).ends_with(".png"))
    refuse_value(output_option, "a name that ends with .png", output);
  for (const Option& option : {expected_option, actual_option, mask_option}) {
    if (const auto input = arguments.one(option); input && canonical_name(*input) == canonical_name(output))
      throw Failure(Fault::usage,
                    fmt::format("-o {}: this would overwrite an image that is compared", output));
  }
  refuse_placeholders(field::output, output);
  check_writable(output);
}

std::optional<TestReport> report_of(const Arguments& arguments) {
  const std::optional<std::string> folder = arguments.one(page_option);
  if (!folder) return std::nullopt;
  refuse_placeholders(field::report, *folder);
  return TestReport(*folder);
}

void write_report(TestReport& report, Result result, Evidence evidence) {
  result.evidence = std::move(evidence);
  TestRun run{.results = {std::move(result)}};
  report.take_evidence(run);
  report.write(run);
}

Outcome run_diff(const Arguments& arguments) {
  const std::optional<std::string> output = arguments.one(output_option);
  if (output) check_output(arguments, *output);
  std::optional<TestReport> report = report_of(arguments);
  const Tolerance tolerance = tolerance_of(arguments);
  const std::string expected_path = arguments.one(expected_option).value_or("");
  const std::string actual_path = arguments.one(actual_option).value_or("");
  const Image expected = read_input(expected_path, image_at);
  const Image actual = read_input(actual_path, image_at);

  Result result{.scene = fmt::format("{} against {}", actual_path, expected_path)};
  const std::optional<Comparison> comparison = judge_images(expected, actual, tolerance, result);
  if (output && comparison) write_file(*output, png_of(comparison->picture()));
  if (output && !comparison) print_message(fmt::format("{} is not written, as the sizes differ", *output));
  if (report) write_report(*report, result, evidence_of(expected, actual, comparison));

  if (arguments.has(option::json)) {
    Value json = Value::Object{{"expected", expected_path}, {"actual", actual_path}};
    const Value all = as_json(result);
    for (const std::string_view key : {"passed", "verdict", "message", "difference"})
      json.set(key, *all.find(key));
    print_result(to_json(json));
  } else if (!arguments.has(option::quiet) || is_failure(result.verdict)) {
    print_result(result.message + '\n');
  }
  return is_failure(result.verdict) ? Outcome::check_failed : Outcome::done;
}

}  // namespace

Command diff_command() {
  std::vector options{expected_option, actual_option, output_option, page_option};
  options.insert(options.end(), number_options.begin(), number_options.end());
  options.insert(options.end(), {rounding_option, mask_option, ignore_option, option::json, option::quiet});
  return {"diff",
          "Compare two images, as the test command does",
          {"expected.png actual.png -o diff.png", "engine.png fxreel.png --channel 2 --pixels 50"},
          options,
          run_diff};
}

}  // namespace fxreel
