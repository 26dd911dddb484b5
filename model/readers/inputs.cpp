// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/inputs.h"

#include "model/join/join.h"
#include "model/readers/formats.h"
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

/// Nothing for a file that cannot be used. Reading it will say why.
std::optional<bool> askOfFile(const QString& path, bool (*question)(const InputFile&))
{
    try {
        return QFileInfo(path).isFile() ? std::optional(question(InputFile(path))) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

TracePtr readInputs(const QStringList& paths, const std::stop_token& stop, const ProgressHandler& progress)
{
    if (paths.size() == 1)
        return InputFile(paths.first()).readWhole(stop, progress);

    std::deque<InputFile> files(paths.begin(), paths.end());
    if (std::ranges::count_if(files, leads) != 1) {
        throw Error(
            u"%1 cannot be joined: that takes one %2, and other kinds of file from its run. To set two runs against "
            "each other, compare them."_s.arg(paths.join(u" and "),
                                              std::ranges::find(formats(), true, &Format::leadsJoin)->name));
    }
    // The leading one is the largest, so it comes when reading the others no longer takes memory.
    std::vector<TracePtr> others;
    for (InputFile& file : files) {
        if (!leads(file))
            others.push_back(file.readWhole(stop));
    }
    return joinInputs(*std::ranges::find_if(files, leads)->readWhole(stop, progress), others);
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
    const auto follows = [](const InputFile& file) { return file.certainFormat() && file.certainFormat()->canFollow; };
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
