// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/inputs.h"

#include "model/readers/formats.h"
#include "model/readers/runparts.h"
#include "model/text/format.h"

#include <QDir>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

bool leads(const InputFile& file)
{
    return file.certainFormat() && file.certainFormat()->leadsJoin;
}

/// Nothing for an archive, or a file that cannot be used. Reading it will say why.
std::optional<bool> askOfFile(const QString& path, bool (*question)(const InputFile&))
{
    try {
        if (!QFileInfo(path).isFile())
            return std::nullopt;
        const InputFile file(path);
        return file.isArchive() ? std::nullopt : std::optional(question(file));
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

TracePtr readInputs(const QStringList& paths, const std::stop_token& stop, const ProgressHandler& progress)
{
    std::deque<InputFile> files(paths.begin(), paths.end());
    RunParts parts(stop, progress);
    // The leading one is the largest, so it comes when reading the others no longer takes memory.
    std::vector<InputFile*> order;
    for (InputFile& file : files)
        order.push_back(&file);
    std::stable_partition(order.begin(), order.end(), [](const InputFile* file) { return !leads(*file); });
    for (InputFile* file : order)
        parts.read(*file);
    return parts.joined();
}

QStringList asOneRun(const QStringList& paths)
{
    QStringList leading;
    QStringList others;
    for (const QString& path : paths) {
        const std::optional<bool> isLeading = askOfFile(path, leads);
        if (!isLeading)
            return {};
        (*isLeading ? leading : others) << path;
    }
    return leading.size() == 1 ? leading + others : QStringList();
}

bool canFollow(const QStringList& paths)
{
    const auto follows = [](const InputFile& file) {
        return !file.isPacked() && file.certainFormat() && file.certainFormat()->canFollow;
    };
    return paths.size() == 1 && askOfFile(paths.first(), follows).value_or(false);
}

std::optional<Neighbour> neighbourOf(const QString& path)
{
    const QFileInfo file(path);
    for (const Format& format : formats()) {
        for (const QString& suffix : format.suffixes) {
            const QFileInfo beside(file.dir(), file.completeBaseName() + u'.' + suffix);
            if (beside != file && !asOneRun({path, beside.filePath()}).isEmpty())
                return Neighbour{beside.filePath(), format.adds};
        }
    }
    return std::nullopt;
}

QString inputTitle(const QString& first, const QStringList& paths)
{
    QStringList parts{printable(first)};
    for (const QString& path : paths.mid(1)) {
        const QFileInfo file(path);
        const auto format =
            std::ranges::find_if(formats(), [&](const Format& each) { return each.suffixes.contains(file.suffix()); });
        parts << (format != formats().end() ? format->name : printable(file.fileName()));
    }
    return parts.join(u" + ");
}

} // namespace nnscope
