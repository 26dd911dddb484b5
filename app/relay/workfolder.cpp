// SPDX-License-Identifier: GPL-3.0-or-later
#include "workfolder.h"

#include "files.h"
#include "sockets.h"

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <ftw.h>
#include <unistd.h>

namespace nnscope::relay {

WorkFolder::~WorkFolder()
{
    constexpr int OpenFolders = 16;
    const auto removeEntry = [](const char* path, const struct stat*, int, FTW*) {
        std::remove(path);
        return 0;
    };
    if (!m_path.empty())
        nftw(m_path.c_str(), removeEntry, OpenFolders, FTW_DEPTH | FTW_PHYS);
}

const std::string& WorkFolder::path()
{
    const char* const chosen = std::getenv("TMPDIR");
    for (const char* parent : {chosen, "/tmp", "/data/local/tmp", "/var/tmp", "."}) {
        if (!m_path.empty() || !parent || *parent == '\0')
            continue;
        if (std::string name = std::string(parent) + "/nnscope-work-XXXXXX"; mkdtemp(name.data()))
            m_path = absolutePath(name);
    }
    if (m_path.empty())
        throw std::system_error(errno, std::generic_category(), "Cannot make a folder in TMPDIR, /tmp or /var/tmp");
    return m_path;
}

void WorkFolder::append(const std::string& name, std::string_view bytes)
{
    const std::string target = path() + '/' + nameOf(name);
    const Descriptor file(open(target.c_str(), O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR));
    while (!bytes.empty()) {
        const ssize_t size = file ? write(file.number(), bytes.data(), bytes.size()) : -1;
        if (size < 0)
            throw std::system_error(errno, std::generic_category(), "Cannot write " + target);
        bytes.remove_prefix(std::size_t(size));
    }
}

} // namespace nnscope::relay
