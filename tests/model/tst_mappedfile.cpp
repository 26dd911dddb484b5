// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputs.h"
#include "model/formats/mappedfile.h"
#include "model/formats/models/modelreader.h"
#include "tests/model/capturehelpers.h"

#include <QTemporaryDir>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

class TestMappedFile : public QObject {
    Q_OBJECT

    /// Cuts the file once it has been handed the first bytes, and before it looks at them.
    class CuttingReader final : public Reader {
    public:
        CuttingReader(QString path, qint64 size)
            : m_path(std::move(path))
            , m_size(size)
        {
        }

        void feed(decoder::Bytes bytes) override
        {
            QFile::resize(m_path, m_size);
            m_capture.feed(bytes);
        }
        std::shared_ptr<Trace> finish() override { return m_capture.finalSnapshot(); }

    private:
        QString m_path;
        qint64 m_size;
        CaptureReader m_capture;
    };

    static constexpr qint64 Window = MappedFile::UsualWindow;

    TracePtr readWhileCutTo(qint64 size) const
    {
        writeFile(m_path, m_stream);
        return InputFile(m_path).readWith(std::make_unique<CuttingReader>(m_path, size));
    }

    QTemporaryDir m_folder;
    const QString m_path = m_folder.filePath(u"run.bin"_s);
    const QByteArray m_stream = SyntheticRun{SyntheticRun::chain(50), 400}.bytes();

private slots:
    void aCutAmongTheBytesInHandIsAnError_data()
    {
        QTest::addColumn<qint64>("size");
        QTest::newRow("to nothing") << qint64(0);
        QTest::newRow("half-way") << Window / 2;
        QTest::newRow("within the last page, which raises no signal") << Window - 100;
    }

    void aCutAmongTheBytesInHandIsAnError()
    {
        QFETCH(qint64, size);
        try {
            readWhileCutTo(size);
            QFAIL("Zeros were taken for the file's own bytes");
        } catch (const Error& error) {
            QVERIFY2(error.message().contains(u"run.bin was cut short"), qPrintable(error.message()));
        }
    }

    void aCutFurtherOnEndsTheCaptureThere()
    {
        const qint64 size = Window + 1001;
        const TracePtr trace = readWhileCutTo(size);
        QCOMPARE(trace->executions.size(), traceOf(m_stream.first(size))->executions.size());
        QCOMPARE(problemOf(*trace, "truncated").count, 1);
    }

    void aModelThatIsCutIsRefused()
    {
        static QString path;
        path = m_folder.filePath(u"model.tflite"_s);
        writeFile(path, readFile(dataPath("small-int8.tflite")));
        const ModelParser cutAndLook = [](QByteArrayView bytes, const auto&) -> Model {
            QFile::resize(path, 0);
            throw Error(u"ends in %1."_s.arg(int(bytes.back())));
        };
        try {
            openModel(path, cutAndLook)->finish();
            QFAIL("It was read");
        } catch (const Error& error) {
            QVERIFY2(error.message().contains(u"was cut short"), qPrintable(error.message()));
        }
    }

    void whatIsAppendedMeanwhileIsReadToo()
    {
        // No window can begin where this one ends, so the rest is read in the plain way.
        const qint64 first = 100'001;
        writeFile(m_path, m_stream.first(first));
        bool hasGrown = false;
        const TracePtr trace = readInputs({m_path}, {}, [&](double) {
            QFile file(m_path);
            if (!std::exchange(hasGrown, true) && file.open(QIODevice::Append))
                file.write(m_stream.sliced(first));
        });
        QCOMPARE(trace->executions.size(), 20'000);
        QCOMPARE(problemKinds(*trace), QStringList());
    }
};

NNSCOPE_SUITE(TestMappedFile)
#include "tst_mappedfile.moc"
