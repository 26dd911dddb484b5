// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/document.h"
#include "model/document/filefollower.h"

#include <QFileSystemWatcher>

#include <thread>

namespace nnscope {

/// Reads files into a Document in the background. One whose reader can follow it is shown a few times a second, and
/// read on as it grows, by a thread of its own. GUI thread only.
class TraceLoader : public QObject {
    Q_OBJECT

public:
    explicit TraceLoader(Document& document, QObject* parent = nullptr);
    ~TraceLoader() override;

    /// The inputs about one run. The document keeps its trace until there is something new to show.
    void open(const QStringList& paths);
    /// Reads all again with these as well, once they have proved to belong. Otherwise nothing changes.
    void add(const QStringList& paths);
    void reload();

    /// Stops reading, and keeps what has been read.
    void cancel();

    /// For a recording that nnscope itself is writing: the writer says when there is more, and when it is over.
    void openLive(const QString& path);
    void notifyGrown();
    void endLive();

    const QStringList& paths() const { return m_paths; }

    /// Whether it has yet to reach the end for the first time.
    bool isLoading() const { return m_isLoading; }

signals:
    void loadingChanged();
    void progress(double fraction);
    void failed(const QString& message);
    void added();
    void refused(const QStringList& paths, const QString& message);

    /// A file that had been at rest now holds another run. One that was being followed is reloaded without asking.
    void changedOnDisk();

private:
    void start();
    void stop();
    void watch();
    void fileChanged();
    void setLoading(bool loading);
    void show(const TracePtr& trace, bool isGrowing);

    // On the reading thread.
    void read(const QStringList& paths, bool follows, const std::stop_token& stop);
    void follow(InputFile& file, const QStringList& descriptionPaths, const std::stop_token& stop);
    void finishLoading(const std::shared_ptr<Trace>& trace, bool isGrowing, const std::stop_token& stop);
    void postFailure(const QString& message);
    void postProgress(double fraction);
    void post(std::function<void()> call);

    Document& m_document;
    QStringList m_paths;
    QFileSystemWatcher* m_watcher = nullptr;
    bool m_isLoading = false;
    bool m_hasShown = false;
    bool m_hasFailed = false;
    bool m_isFollowing = false;
    bool m_wasGrowing = false;

    std::atomic<int> m_generation = 0;
    FileFollower m_follower;
    std::stop_source m_stop;
    Task m_task;
    BackgroundJob m_trial;
    std::jthread m_followingThread;
};

} // namespace nnscope
