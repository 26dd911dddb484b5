// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/sweepfolder.h"

#include "model/base/error.h"
#include "model/files/outputfile.h"
#include "model/formats/companion/companionfile.h"
#include "model/formats/runfiles.h"

#include <cerrno>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

void makeFolder(const QString& path)
{
    if (!QDir().mkpath(path))
        throw Error(u"Cannot make the folder %1: %2."_s.arg(path, qt_error_string(errno)));
}

void moveRun(const QString& recording, const QString& log, const QString& stem)
{
    if (QFile file(log); !log.isEmpty() && !file.rename(stem + u".log"_s))
        throw Error(u"Cannot write %1.log: %2."_s.arg(stem, file.errorString()));
    if (!recording.isEmpty())
        companion::moveRecording(recording, stem + u".bin"_s);
}

} // namespace

QString SweepFolder::whyTaken(const QString& path)
{
    const QFileInfo entry(path);
    const QDir::Filters anything = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    if ((!entry.exists() && !entry.isSymLink())
        || (entry.isDir() && entry.isReadable() && QDir(path).isEmpty(anything)))
        return {};
    const QString held = entry.isDir() ? QDir(path).entryList(anything).value(0) : QString();
    return u"%1 %2, and is never overwritten. Name a new folder."_s.arg(
        path, held.isEmpty() ? u"exists"_s : u"holds "_s + held);
}

QString SweepFolder::modelFileOf(const Configuration& configuration, const QString& format)
{
    const QString distinct = configurationNamed(configuration.name).model;
    return (distinct.isEmpty() ? plainStemOf(configuration.model) : distinct) + u'.' + format;
}

SweepFolder::SweepFolder(const QString& path)
    : m_path(QDir::cleanPath(path))
    , m_isOwn(!QFileInfo::exists(path))
{
    if (const QString reason = whyTaken(path); !reason.isEmpty())
        throw Error(reason);
    makeFolder(m_path);
    if (!m_scratch.emplace(m_path + u"/.running-XXXXXX"_s).isValid())
        throw Error(u"Cannot write into %1: %2."_s.arg(path, m_scratch->errorString()));
}

SweepFolder::~SweepFolder()
{
    m_scratch.reset();
    if (m_isOwn)
        QDir().rmdir(m_path);
}

QString SweepFolder::folderOf(const Configuration& configuration) const
{
    return configuration.name.isEmpty() ? m_path : m_path + u'/' + configuration.name;
}

QString SweepFolder::setAside()
{
    QString aside = m_path + u"/.streamed"_s;
    makeFolder(aside);
    for (const QFileInfo& entry : QDir(m_path).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
        if (!QDir().rename(entry.filePath(), aside + u'/' + entry.fileName()))
            throw Error(u"Cannot move %1 into %2."_s.arg(entry.filePath(), aside));
    }
    m_runs.clear();
    m_modelCopies.clear();
    return aside;
}

QString SweepFolder::nextRunIn(const Configuration& configuration)
{
    makeFolder(folderOf(configuration));
    return folderOf(configuration) + QString::asprintf("/run-%02d", ++m_runs[configuration.name]);
}

void SweepFolder::keepRun(const Configuration& configuration, const QString& format, const QString& recording,
                          const QString& log)
{
    moveRun(recording, log, nextRunIn(configuration));
    const QString copy = folderOf(configuration) + u'/' + modelFileOf(configuration, format);
    if (QFileInfo::exists(copy))
        return;
    // The user's own file may be rewritten, so only copies of it share their bytes.
    const QString first = m_modelCopies.value(configuration.model);
    if (link(QFile::encodeName(first).constData(), QFile::encodeName(copy).constData()) == 0)
        return;
    if (QFile model(configuration.model); !model.copy(copy))
        throw Error(u"Cannot copy %1 to %2: %3."_s.arg(configuration.model, copy, model.errorString()));
    m_modelCopies.insert(configuration.model, copy);
}

void SweepFolder::keepFailure(const Configuration& configuration, const QString& cause, const QString& recording,
                              const QString& log)
{
    const QString folder = nextRunIn(configuration) + FailedRunSuffix;
    makeFolder(folder);
    moveRun(recording, log, folder + u"/run"_s);
    OutputFile file(folder + u'/' + CauseFile);
    file.write(cause.toUtf8(), '\n');
    file.commit();
}

} // namespace nnscope
