// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <string>

namespace nnscope::relay {

/// A private folder for the viewer's files, which goes with this object. Its calls throw std::system_error.
class WorkFolder {
public:
    WorkFolder() = default;
    WorkFolder(const WorkFolder&) = delete;
    WorkFolder& operator=(const WorkFolder&) = delete;
    ~WorkFolder();

    /// Makes it on first use.
    const std::string& path();
    void append(const std::string& name, std::string_view bytes);

private:
    std::string m_path;
};

} // namespace nnscope::relay
