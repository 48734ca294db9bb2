#pragma once

#include <initializer_list>
#include <string>

namespace fxreel {

/// A shared library opened at run time, so that fxreel starts without it. It stays loaded for good,
/// since GL drivers keep threads that would outlive their code. Throws host `Failure`s.
class Library {
 public:
  /// Takes the first name that loads.
  explicit Library(std::initializer_list<const char*> names);

  template <class Pointer>
  Pointer function(const char* name) const {
    return reinterpret_cast<Pointer>(symbol(name));
  }

 private:
  void* symbol(const char* name) const;

  void* handle_ = nullptr;
  std::string name_;
};

}  // namespace fxreel
