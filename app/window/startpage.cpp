// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/startpage.h"

#include "app/window/samples.h"
#include "app/window/settings.h"
#include "model/files/installation.h"
#include "model/formats/inputs.h"
#include "model/text/format.h"
#include "views/common/icons.h"
#include "views/common/widgettext.h"

#include <QAction>
#include <QClipboard>
#include <QCommandLinkButton>
#include <QFileInfo>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QLabel* sectionHeading(const QString& text)
{
    return newHeading(text, 1.2);
}

QWidget* recipe(const QString& note, const QString& code)
{
    auto* page = new QWidget;
    auto* explanation = new QLabel(note);
    explanation->setWordWrap(true);
    auto* text = new QPlainTextEdit(code);
    text->setReadOnly(true);
    text->setTabChangesFocus(true);
    text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    text->setAccessibleName(u"What to run"_s);
    text->setAccessibleDescription(note);
    auto* copy = new QPushButton(u"Copy"_s);
    QObject::connect(copy, &QPushButton::clicked, page, [code] { QGuiApplication::clipboard()->setText(code); });
    auto* layout = new QVBoxLayout(page);
    layout->addWidget(explanation);
    layout->addWidget(text, 1);
    layout->addWidget(copy, 0, Qt::AlignRight);
    return page;
}

QWidget* recipes()
{
    auto* tabs = new QTabWidget;
    tabs->tabBar()->setAccessibleName(u"Ways to make a capture"_s);
    tabs->addTab(
        recipe(
            u"run.bin has the graph and the timeline; run.log has kernels and shapes. Open either, or both. These are the options of Arm NN 23.08; 20.08 lacks --output-network-details, and also wants -f, -i and -o."_s,
            u"ExecuteNetwork -m model.tflite -c CpuAcc \\\n  --iterations 30 \\\n"
            "  -a --timeline-profiling -g -j run.bin \\\n  -e --output-network-details > run.log"_s),
        u"ExecuteNetwork"_s);
    tabs->addTab(
        recipe(
            u"For Arm NN 20.08 to 23.08. Set these before the runtime is created. The file is whole once the runtime is destroyed."_s,
            u"armnn::IRuntime::CreationOptions options;\nauto& profiling = options.m_ProfilingOptions;\n"
            "profiling.m_EnableProfiling = true;\nprofiling.m_TimelineEnabled = true;\n"
            "profiling.m_FileOnly = true;\nprofiling.m_OutgoingCaptureFile = \"run.bin\";\n"
            "auto runtime = armnn::IRuntime::Create(options);"_s),
        u"C++"_s);
    tabs->addTab(
        recipe(
            u"For the TFLite delegate of Arm NN 23.08. Pass these options to the first delegate of the process, and save its output: the last one prints a report with kernels and shapes."_s,
            u"options = {\n    \"backends\": \"CpuAcc\",\n    \"enable-external-profiling\": \"true\",\n"
            "    \"timeline-profiling\": \"true\",\n    \"file-only-external-profiling\": \"true\",\n"
            "    \"outgoing-capture-file\": \"run.bin\",\n    \"enable-internal-profiling\": \"1\",\n}"_s),
        u"Delegate"_s);
    tabs->addTab(
        recipe(
            u"To compare with Arm NN. LiteRT 2.19 and earlier print each operator's totals, without a timeline. Open the log together with the model."_s,
            u"benchmark_model --graph=model.tflite \\\n  --num_runs=50 --enable_op_profiling=true \\\n  > litert.log 2>&1"_s),
        u"LiteRT"_s);
    tabs->addTab(
        recipe(
            u"For ONNX Runtime 1.7 to 1.31. Open the profile, whose name is printed, together with optimised.onnx."_s,
            u"options = onnxruntime.SessionOptions()\noptions.enable_profiling = True\n"
            "options.optimized_model_filepath = \"optimised.onnx\"\n"
            "session = onnxruntime.InferenceSession(\n    \"model.onnx\", options)\n"
            "for _ in range(30):\n    session.run(None, inputs)\nprint(session.end_profiling())"_s),
        u"ONNX Runtime"_s);
    tabs->addTab(
        recipe(
            u"For ExecuTorch 1.0.1, built with EXECUTORCH_BUILD_DEVTOOLS and EXECUTORCH_ENABLE_EVENT_TRACER. Open the ETDump together with the .pte and the ETRecord."_s,
            u"executor_runner --model_path=model.pte \\\n  --num_executions=30 \\\n  --etdump_path=model.etdp"_s),
        u"ExecuTorch"_s);
    tabs->setUsesScrollButtons(false);
    tabs->setFixedHeight(330);
    return tabs;
}

} // namespace

StartPage::StartPage(QWidget* parent)
    : QScrollArea(parent)
    , m_actions(new QHBoxLayout)
    , m_recent(new QWidget)
{
    auto* inputs = new QVBoxLayout;
    inputs->addWidget(sectionHeading(u"Try a sample"_s));
    for (const Sample& sample : bundledSamples()) {
        if (sample.description.isEmpty())
            continue;
        m_lastSample = makeEntry(sample.title, sample.description, sample.paths);
        inputs->addWidget(m_lastSample);
    }
    inputs->addWidget(m_recent);
    inputs->addStretch();
    (new QVBoxLayout(m_recent))->setContentsMargins(0, 8, 0, 0);

    auto* howTo = new QVBoxLayout;
    howTo->addWidget(sectionHeading(u"Make a capture"_s));
    howTo->addWidget(recipes());
    howTo->addStretch();

    auto* columns = new QHBoxLayout;
    columns->setSpacing(32);
    columns->addLayout(inputs, 1);
    columns->addLayout(howTo, 1);
    inputs->setSpacing(6);
    howTo->setSpacing(6);
    m_actions->setSpacing(8);
    m_actions->addStretch();

    auto* content = new QWidget;
    content->setMaximumWidth(1060);
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(32, 36, 32, 16);
    layout->addWidget(newHeading(u"nnscope"_s, 2.6));
    layout->addWidget(new QLabel(
        u"See where an Arm NN network spends its time. Drop a capture, a profiler report, a log or a model here."_s));
    layout->addSpacing(10);
    layout->addLayout(m_actions);
    layout->addSpacing(22);
    layout->addLayout(columns, 1);

    setWidget(content);
    setWidgetResizable(true);
    setAlignment(Qt::AlignHCenter);
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(u"Start page"_s);
}

void StartPage::offer(QAction* action)
{
    auto* button = new QPushButton(action->text().remove(u'&'), widget());
    button->setToolTip(action->toolTip());
    button->setMinimumSize(button->sizeHint() + QSize(24, 8));
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    // After the buttons before it, for the eye and for the Tab key.
    const int place = m_actions->count() - 1;
    m_actions->insertWidget(place, button);
    setTabOrder(place > 0 ? m_actions->itemAt(place - 1)->widget() : this, button);
}

void StartPage::showEvent(QShowEvent* event)
{
    constexpr int MostShown = 4;
    qDeleteAll(m_recent->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    const QList<QStringList> recent = settings::recentInputs().mid(0, MostShown);
    if (!recent.isEmpty())
        m_recent->layout()->addWidget(sectionHeading(u"Recent"_s));
    const auto shortened = [this](const QString& text) {
        return asButtonText(fontMetrics().elidedText(text, Qt::ElideMiddle, 340));
    };
    QWidget* previous = m_lastSample;
    for (const QStringList& paths : recent) {
        const QFileInfo file(paths.first());
        QWidget* entry =
            makeEntry(shortened(inputTitle(file.fileName(), paths)), shortened(printable(file.path())), paths);
        m_recent->layout()->addWidget(entry);
        setTabOrder(std::exchange(previous, entry), entry);
    }
    QScrollArea::showEvent(event);
}

QWidget* StartPage::makeEntry(const QString& title, const QString& description, const QStringList& paths)
{
    auto* button = new QCommandLinkButton(title, description);
    button->setIcon(iconFromSvg(installedFile(u"nnscope.svg"_s)));
    button->setCursor(Qt::PointingHandCursor);
    // Its own hint assumes a narrow button, with several lines of description.
    constexpr int NarrowestWidth = 420;
    button->setFixedHeight(button->heightForWidth(NarrowestWidth));
    connect(button, &QCommandLinkButton::clicked, this, [this, paths] { emit openRequested(paths); });
    return button;
}

} // namespace nnscope
