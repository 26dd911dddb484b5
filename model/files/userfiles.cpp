// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/files/userfiles.h"

#include "model/base/error.h"

#include <QFileInfo>
#include <QSet>

#include <mutex>
#include <optional>

#include <sys/stat.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// By path, since a deleted file's inode may go to a new one.
struct NotedInputs {
    std::mutex mutex;
    QSet<QString> paths;
};

NotedInputs& notedInputs()
{
    static NotedInputs inputs;
    return inputs;
}

/// Unset for a terminal or a socket, which can be read and written at once.
std::optional<std::pair<dev_t, ino_t>> identityOfFile(const QString& path)
{
    struct stat status { };
    if (stat(QFile::encodeName(path).constData(), &status) != 0 || S_ISCHR(status.st_mode) || S_ISSOCK(status.st_mode))
        return std::nullopt;
    return std::pair(status.st_dev, status.st_ino);
}

} // namespace

void noteInput(const QString& path)
{
    const QString lasting = path == u"-" ? u"/dev/stdin"_s : QFileInfo(path).absoluteFilePath();
    const std::lock_guard lock(notedInputs().mutex);
    notedInputs().paths.insert(lasting);
}

void refuseUsersFile(const QString& output)
{
    const auto refuse = [&](QStringView what) {
        throw Error(u"%1 is %2, so it is not overwritten. Choose another name."_s.arg(
            output == u"-" ? u"Standard output"_s : output, what));
    };
    const QString path = output == u"-" ? u"/dev/stdout"_s : output;
    if (path.endsWith(CompanionSuffix) || QFileInfo(path).canonicalFilePath().endsWith(CompanionSuffix))
        refuse(u"the name of a companion file");
    const auto written = identityOfFile(path);
    const std::lock_guard lock(notedInputs().mutex);
    if (written && std::ranges::count(std::as_const(notedInputs().paths), written, identityOfFile) > 0)
        refuse(u"an input");
}

} // namespace nnscope
