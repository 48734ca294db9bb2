#include "base/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "base/limits.hpp"

namespace fxreel {
namespace {

std::string source_name(const Location& location) {
  return location.source ? location.source->name : "fxreel";
}

Fault fault_of(const Diagnostics& diagnostics) {
  for (const Diagnostic& entry : diagnostics.sorted()) {
    const bool from_option = entry.where.source && entry.where.source->fault == Fault::usage;
    if (entry.severity == Severity::error && !from_option) return Fault::input;
  }
  return Fault::usage;
}

std::string lines_of(const Diagnostics& diagnostics) {
  std::string lines;
  for (const Diagnostic& entry : diagnostics.sorted())
    lines += (lines.empty() ? "" : "\n") + to_string(entry);
  return lines;
}

}  // namespace

std::string to_string(const Location& location) {
  if (location.line == 0) return source_name(location);
  return fmt::format("{}:{}:{}", source_name(location), location.line, location.column);
}

std::string to_string(const Diagnostic& diagnostic) {
  return fmt::format("{}: {}: {}{}{}", to_string(diagnostic.where),
                     diagnostic.severity == Severity::error ? "error" : "warning", diagnostic.path,
                     diagnostic.path.empty() ? "" : ": ", diagnostic.message);
}

void Diagnostics::add(Diagnostic diagnostic) {
  if (diagnostic.severity == Severity::error) ++error_count_;
  if (seen_.insert(to_string(diagnostic.where) + diagnostic.message).second) {
    entries_.push_back(std::move(diagnostic));
  }
}

void Diagnostics::add(const Diagnostics& others) {
  for (const Diagnostic& entry : others.entries_) add(entry);
}

void Diagnostics::error(Location where, std::string path, std::string message) {
  add({Severity::error, where, std::move(path), std::move(message)});
  if (error_count_ == limits::errors) {
    add({Severity::error, std::move(where), "", fmt::format("stopping after {} errors", limits::errors)});
    throw InvalidInput(*this);
  }
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  std::map<std::string, std::size_t> file_order;
  for (const Diagnostic& entry : entries_) file_order.emplace(source_name(entry.where), file_order.size());
  const auto place = [&](const Diagnostic& entry) {
    return std::tuple(file_order.at(source_name(entry.where)), entry.where.line, entry.where.column);
  };
  std::vector<Diagnostic> entries = entries_;
  std::stable_sort(entries.begin(), entries.end(),
                   [&](const Diagnostic& a, const Diagnostic& b) { return place(a) < place(b); });
  return entries;
}

void Diagnostics::throw_if_failed() const {
  if (error_count_ > 0) throw InvalidInput(*this);
}

InvalidInput::InvalidInput(Diagnostics diagnostics)
    : Failure(fault_of(diagnostics), lines_of(diagnostics)),
      diagnostics_(std::make_shared<const Diagnostics>(std::move(diagnostics))) {}

}  // namespace fxreel
