// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/toolfinder.h"

#include "model/formats/formats.h"
#include "model/text/format.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString asPattern(QString path)
{
    static const QRegularExpression special(uR"(([*?[\\]))"_s);
    return path.replace(special, uR"(\\1)"_s);
}

QString folderOf(const QString& path)
{
    return path.section(u'/', 0, -2);
}

QStringList patternsIn(const QStringList& folders, const QString& file)
{
    QStringList patterns;
    for (const QString& folder : folders)
        patterns << folder + u'/' + file;
    return patterns;
}

/// Where to look, and what to say if nothing is there.
struct ToolSearch {
    QStringList patterns;
    QStringList names;
    QStringList folders;
    QStringList advice;

    void add(const QString& name, const QString& pattern, const QStringList& where)
    {
        patterns << QString::fromLatin1(relay::OnSearchPath) + pattern << patternsIn(where, pattern);
        names << name;
        folders += where;
        names.removeDuplicates();
        folders.removeDuplicates();
    }
};

ToolSearch searchFor(const Configuration& configuration, const QString& modelFormat)
{
    const QString& named = configuration.tool;
    if (named.contains(u'/'))
        return {{asPattern(named)}, {named}, {}, {u"A tool's path is the one that it has on the device."_s}};
    const Tool* owner = named.isEmpty() ? toolOwning(configuration.backend) : nullptr;
    const bool namesRow = std::ranges::count(tools(), named, &Tool::name) > 0;
    ToolSearch search;
    for (const Tool& tool : tools()) {
        if (tool.modelFormat != modelFormat || (owner && owner != &tool) || (namesRow && named != tool.name))
            continue;
        if (!named.isEmpty() && !namesRow) {
            search.add(named, asPattern(named), tool.folders);
            continue;
        }
        search.add(tool.name, tool.name, tool.folders);
        // Ready-built ones have their system in front, such as linux_aarch64_.
        search.add(tool.name, u"*_"_s + tool.name, tool.folders);
        search.advice << tool.howToGet;
    }
    search.advice << u"--tool names one that lies elsewhere."_s;
    return search;
}

} // namespace

ToolFinder::ToolFinder(Device& device, QString scratch, std::function<void(const QString&)> tell)
    : m_device(device)
    , m_scratch(std::move(scratch))
    , m_tell(std::move(tell))
{
}

QStringList ToolFinder::foldersWithLibraries(const QStringList& files)
{
    QStringList folders;
    for (const QString& file : files) {
        if (!file.isEmpty() && !m_device.find({asPattern(folderOf(file)) + u"/lib*.so*"_s}).isEmpty())
            folders << folderOf(file);
    }
    folders.removeDuplicates();
    return folders;
}

FoundTool ToolFinder::examine(const QString& path)
{
    constexpr int PatienceSeconds = 30;
    constexpr qint64 LongestHelp = 1 << 20;
    FoundTool found{.path = path, .libraries = foldersWithLibraries({path})};
    const DeviceCommand command{{path.toUtf8(), "--help"}, found.libraries, true};
    m_tell(command.text());
    QFile::remove(m_scratch);
    CommandLog log(m_scratch, LongestHelp);
    const Device::Outcome outcome = m_device.run(command, log, PatienceSeconds);
    if (QFile file(m_scratch); log.hasFile() && file.open(QIODevice::ReadOnly))
        found.help = QString::fromUtf8(file.readAll());

    // Some exit with 1 after their help, so only its text counts.
    const auto row = std::ranges::find_if(tools(), [&](const Tool& tool) { return found.help.contains(tool.sign); });
    if (row == tools().end()) {
        throw Error(outcome.hasHung ? u"%1 --help did not end."_s.arg(path)
                        : outcome.end.hasFailed()
                        ? log.describeFailure(path, outcome.end)
                        : u"The help of %1 is that of no tool that nnscope knows."_s.arg(path));
    }
    found.tool = &*row;
    if (!row->library.isEmpty())
        found.library =
            m_device.find(patternsIn(QStringList(asPattern(folderOf(path))) + row->libraryFolders, row->library))
                .value(0);
    found.libraries = foldersWithLibraries({path, found.library});
    return found;
}

FoundTool ToolFinder::toolFor(const Configuration& configuration, const QString& modelFormat)
{
    const ToolSearch search = searchFor(configuration, modelFormat);
    QStringList causes;
    for (const QString& path : m_device.find(search.patterns)) {
        try {
            if (!m_usable.contains(path) && !m_whyUnusable.contains(path))
                m_usable.insert(path, examine(path));
        } catch (const Interruption&) {
            throw;
        } catch (const Error& error) {
            m_whyUnusable.insert(path, error.message());
            m_tell(error.message());
        }
        if (!m_usable.contains(path)) {
            causes << m_whyUnusable[path];
            continue;
        }
        const FoundTool& found = m_usable[path];
        if (const Tool* owner = toolOwning(configuration.backend); owner && owner != found.tool)
            throw Error(
                u"%1 is a backend of %2, and not of %3."_s.arg(configuration.backend, owner->name, found.tool->name));
        return found;
    }
    const QString places = search.folders.isEmpty()
        ? QString()
        : u" nnscope looked on the PATH and in %1."_s.arg(listedWithAnd(search.folders));
    throw Error(u"There is no %1%2 on %3.%4 %5"_s.arg(causes.isEmpty() ? QString() : u"working "_s,
                                                      search.names.join(u" or "), m_device.name(), places,
                                                      (causes + search.advice).join(u' ')));
}

} // namespace nnscope
