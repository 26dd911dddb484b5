// SPDX-License-Identifier: GPL-3.0-or-later
#include "files.h"

#include "sockets.h"

#include <algorithm>
#include <array>
#include <climits>

#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

namespace nnscope::relay {

std::string contentOf(const std::string& path)
{
    // Room for the cores' lines in /proc/stat, which come first.
    std::array<char, 32768> buffer;
    const Descriptor file(open(path.c_str(), O_RDONLY));
    const ssize_t size = file ? ::read(file.number(), buffer.data(), buffer.size()) : 0;
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

std::vector<std::string> pathsLike(const std::string& pattern)
{
    glob_t found{};
    std::vector<std::string> paths;
    if (glob(pattern.c_str(), 0, nullptr, &found) == 0)
        paths.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    std::ranges::stable_sort(paths, {}, &std::string::size);
    return paths;
}

std::string nameOf(const std::string& path)
{
    return path.substr(path.rfind('/') + 1);
}

std::string absolutePath(const std::string& path)
{
    std::array<char, PATH_MAX> folder{};
    if (path.starts_with('/') || !getcwd(folder.data(), folder.size()))
        return path;
    return std::string(folder.data()) + '/' + path.substr(path.starts_with("./") ? 2 : 0);
}

} // namespace nnscope::relay
