// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/traceloader.h"
#include "tests/model/capturehelpers.h"

#include <QSignalSpy>
#include <QTemporaryDir>

#include <pthread.h>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestTraceLoader : public QObject {
    Q_OBJECT

    static constexpr int Patience = 120'000;

    struct Loading {
        explicit Loading(const QByteArray& content)
        {
            writeFile(path, content);
            loader.open({path});
        }

        void append(const QByteArray& more) const
        {
            QFile file(path);
            QVERIFY(file.open(QIODevice::Append) && file.write(more) == more.size());
        }

        bool isSettled() const { return !loader.isLoading() && !document.isBusy(); }
        std::size_t executions() const { return document.trace().executions.size(); }

        QTemporaryDir folder;
        QString path = folder.filePath(u"run.bin"_s);
        Document document;
        TraceLoader loader{document};
    };

    const QByteArray m_residual = readFile(dataPath("residual.23.08.bin"));
    const QByteArray m_large = SyntheticRun{SyntheticRun::chain(50), 2200, 2}.bytes();

private slots:
    void fillsAsDataArrives()
    {
        Loading loading(m_large);
        const QSignalSpy replaced(&loading.document, &Document::replaced);
        QTRY_VERIFY_WITH_TIMEOUT(loading.isSettled(), Patience);
        QCOMPARE(loading.executions(), 110'000);
        QCOMPARE(replaced.size(), 1);
        QCOMPARE(loading.document.statistics()->layers[1].time.count, 2199);
    }

    void cancellingSaysSo()
    {
        Loading loading(m_large);
        loading.loader.cancel();
        QTRY_VERIFY_WITH_TIMEOUT(loading.isSettled(), Patience);
        QCOMPARE(problemOf(loading.document.trace(), "cancelled").count > 0, loading.executions() < 110'000);
    }

    void closingOrTruncatingDuringALoadIsSafe()
    {
        {
            const Loading closed(m_large);
        }
        Loading loading(m_large);
        QVERIFY(QFile::resize(loading.path, 100'000));
        QTRY_VERIFY_WITH_TIMEOUT(loading.isSettled(), Patience);
        QCOMPARE(loading.document.trace().layers.size(), 50);
    }

    void reloadKeepsTheSelectionByName()
    {
        Loading loading(m_residual);
        QTRY_VERIFY_WITH_TIMEOUT(loading.isSettled(), Patience);
        Document& document = loading.document;
        document.selection().select(Selected::ofLayer(document.trace(), layerNamed(document.trace(), "block1/conv_a")));

        const QSignalSpy changedOnDisk(&loading.loader, &TraceLoader::changedOnDisk);
        writeFile(loading.path, readFile(dataPath("residual.20.08.bin")));
        QTRY_VERIFY_WITH_TIMEOUT(!changedOnDisk.isEmpty(), Patience);
        QCOMPARE(loading.executions(), 600);
        loading.loader.reload();
        QTRY_COMPARE_WITH_TIMEOUT(loading.executions(), 420, Patience);
        QCOMPARE(document.selection().current().layer, layerNamed(document.trace(), "block1/conv_a"));
        QCOMPARE(document.previousTrace()->executions.size(), 600);
    }

    void followsAGrowingFileAndStartsAnewWhenItShrinks()
    {
        Loading loading(m_residual.first(50'001));
        QTRY_VERIFY_WITH_TIMEOUT(loading.isSettled(), Patience);
        QCOMPARE(problemOf(loading.document.trace(), "truncated").count, 1);
        loading.append(m_residual.sliced(50'001));
        QTRY_COMPARE_WITH_TIMEOUT(loading.executions(), 600, Patience);
        QCOMPARE(problemKinds(loading.document.trace()), QStringList());

        writeFile(loading.path, readFile(dataPath("odd-names.23.08.bin")));
        QTRY_COMPARE_WITH_TIMEOUT(loading.executions(), 30, Patience);
    }

    void saysSoWhenNoThreadCanStart()
    {
        preparePoolForWindow();
        Loading loading(m_residual);
        QTRY_VERIFY_WITH_TIMEOUT(loading.isSettled(), Patience);
        const QSignalSpy loaderFailed(&loading.loader, &TraceLoader::failed);
        const QSignalSpy figuresFailed(&loading.document, &Document::failed);

        pthread_attr_t usual;
        pthread_attr_t impossible;
        pthread_getattr_default_np(&usual);
        pthread_attr_init(&impossible);
        pthread_attr_setstacksize(&impossible, std::size_t(1) << 60);
        pthread_setattr_default_np(&impossible);
        loading.loader.reload();
        loading.document.setCoverage({.warmUp = 5});
        pthread_setattr_default_np(&usual);

        QTRY_VERIFY_WITH_TIMEOUT(loading.isSettled(), Patience);
        QVERIFY(loaderFailed.value(0).value(0).toString().contains(u"not enough memory"));
        // The figures need no new thread.
        QVERIFY(figuresFailed.isEmpty());
        QCOMPARE(loading.document.statistics()->networks[0].warmUp, 5);
        QCOMPARE(loading.executions(), 600);
        loading.document.setCoverage({.warmUp = 2});
        QTRY_COMPARE_WITH_TIMEOUT(loading.document.statistics()->networks[0].warmUp, 2, Patience);
    }

    void anEmptyFileOpensOnceItIsWritten()
    {
        Loading loading({});
        const QSignalSpy failed(&loading.loader, &TraceLoader::failed);
        QTRY_COMPARE_WITH_TIMEOUT(failed.size(), 1, Patience);
        QVERIFY(failed[0][0].toString().contains(u"is empty"));
        loading.append(m_residual);
        QTRY_COMPARE_WITH_TIMEOUT(loading.executions(), 600, Patience);
    }
};

NNSCOPE_SUITE(TestTraceLoader)
#include "tst_traceloader.moc"
