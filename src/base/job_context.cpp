#include "base/job_context.hpp"

namespace fxreel {
namespace {

thread_local const JobContext* bound_context = nullptr;

}  // namespace

JobContext::Binding::Binding(JobContext context)
    : context_(std::move(context)), outer_(std::exchange(bound_context, &context_)) {}

JobContext::Binding::~Binding() { bound_context = outer_; }

const JobContext& JobContext::current() {
  static const JobContext none;
  return bound_context != nullptr ? *bound_context : none;
}

void throw_if_stopped() {
  if (JobContext::current().stop.stop_requested()) throw Stopped();
}

}  // namespace fxreel
