// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/profiledialog.h"

#include "app/live/sourceform.h"
#include "model/files/usersettings.h"
#include "model/formats/formats.h"
#include "model/live/sweepfolder.h"
#include "model/text/format.h"
#include "views/common/dialogbuttons.h"
#include "views/common/widgettext.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

constexpr auto ToolKey = "live/tool";
constexpr auto ResultsKey = "live/results";
constexpr QStringView BetweenModels = u"; ";

QString withHome(const QString& typed)
{
    const QString path = typed.trimmed();
    return path.startsWith(u"~/") ? QDir::homePath() + path.mid(1) : path;
}

} // namespace

ProfileDialog::ProfileDialog(const QString& model, const QStringList& variations, QWidget* parent)
    : QDialog(parent)
    , m_note(newPlainLabel())
{
    setWindowTitle(u"Profile a Model"_s);
    auto* form = new QFormLayout;
    const auto addHeading = [form](const QString& text) {
        QLabel* heading = newHeading(text, 1);
        heading->setContentsMargins(0, 8, 0, 0);
        form->addRow(heading);
    };
    m_models = addField(*form, u"Mo&dels"_s, u"One .tflite file, or several to rank"_s, [this] { askForModels(); });
    m_models->setText(model);
    m_models->setMinimumWidth(fontMetrics().averageCharWidth() * 48);
    addHeading(u"Where to run"_s);
    m_source = new SourceForm(*form, SourceForm::ToRun);
    m_tool = addField(*form, u"Too&l"_s, u"Whichever the device has; or its path there"_s);
    m_tool->setText(QSettings().value(ToolKey).toString());
    addHeading(u"What to try"_s);
    addVariations(*form, variations);
    addHeading(u"Where to keep the runs"_s);
    m_folder = addField(*form, u"&New folder"_s, {}, [this] { askForFolder(); });

    m_note->setObjectName(u"note"_s);
    m_note->setWordWrap(true);
    m_note->setAlignment(Qt::AlignTop);
    m_note->setMinimumHeight(3 * fontMetrics().lineSpacing());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_start = buttons->addButton(u"&Profile"_s, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &ProfileDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addLayout(form);
    layout->addWidget(m_note, 1);
    layout->addWidget(buttons);
    m_start->setDefault(true);
    orderTabsAsShown(*buttons);

    for (const QLineEdit* field : {m_models, m_backends, m_threads, m_folder})
        connect(field, &QLineEdit::textChanged, this, &ProfileDialog::showChoice);
    for (const QCheckBox* box : {m_fp16, m_fastMath})
        connect(box, &QCheckBox::toggled, this, &ProfileDialog::showChoice);
    connect(m_source, &SourceForm::changed, this, &ProfileDialog::showChoice);
    showChoice();
    if (!model.isEmpty())
        m_source->focus();
}

QLineEdit* ProfileDialog::addField(QFormLayout& form, const QString& label, const QString& placeholder,
                                   const std::function<void()>& browse)
{
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(QString(label).remove(u'&'));
    auto* row = new QHBoxLayout;
    row->addWidget(field, 1);
    if (browse) {
        auto* button = new QPushButton(u"Choose…"_s);
        button->setAccessibleName(u"Choose: "_s + field->accessibleName());
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, browse);
        row->addWidget(button);
    }
    auto* name = new QLabel(label);
    name->setBuddy(field);
    form.addRow(name, row);
    return field;
}

void ProfileDialog::addVariations(QFormLayout& form, const QStringList& variations)
{
    const auto valuesOf = [&](const QString& name) {
        return variations.filter(name + u'=').value(0).section(u'=', 1).replace(u',', u", "_s);
    };
    QStringList examples;
    for (const Tool& tool : tools())
        examples += tool.exampleBackends;
    m_backends = addField(form, u"&Backends"_s, u"Such as "_s + examples.join(u", "));
    m_backends->setText(valuesOf(u"backend"_s));
    m_threads = addField(form, u"&Threads"_s, u"Such as 1, 2, 4"_s);
    m_threads->setText(valuesOf(u"threads"_s));
    m_fp16 = new QCheckBox(u"&FP16"_s);
    m_fp16->setChecked(!valuesOf(u"fp16"_s).isEmpty());
    m_fastMath = new QCheckBox(u"Fast mat&h"_s);
    m_fastMath->setChecked(!valuesOf(u"fast-math"_s).isEmpty());
    auto* row = new QHBoxLayout;
    row->addWidget(m_fp16);
    row->addWidget(m_fastMath, 1);
    form.addRow(u"With and without"_s, row);
}

void ProfileDialog::askForModels()
{
    const QStringList paths = QFileDialog::getOpenFileNames(this, u"Choose the Models"_s, models().value(0),
                                                            u"Models (*.tflite);;All files (*)"_s);
    if (!paths.isEmpty())
        m_models->setText(paths.join(BetweenModels));
}

void ProfileDialog::askForFolder()
{
    const QString path = QFileDialog::getSaveFileName(this, u"Name a New Folder"_s, usualFolder(), {}, nullptr,
                                                      QFileDialog::DontConfirmOverwrite);
    if (!path.isEmpty())
        m_folder->setText(path);
}

QStringList ProfileDialog::models() const
{
    const QString text = m_models->text();
    QStringList paths =
        QFileInfo::exists(text) ? QStringList(text) : text.split(BetweenModels.toString(), Qt::SkipEmptyParts);
    std::ranges::transform(paths, paths.begin(), withHome);
    return paths;
}

QString ProfileDialog::usualFolder() const
{
    const QString parent = QSettings().value(ResultsKey, QDir::home().filePath(u"nnscope"_s)).toString();
    const QString stem = QDir(parent).filePath(plainStemOf(models().value(0, u"model"_s)));
    int number = 1;
    while (QFileInfo::exists(stem + u'-' + QString::number(number)))
        ++number;
    return stem + u'-' + QString::number(number);
}

SweepPlan ProfileDialog::plan() const
{
    QStringList variations;
    for (const auto& [name, values] : {std::pair(u"backend="_s, m_backends->text().trimmed()),
                                       {u"threads="_s, m_threads->text().trimmed()},
                                       {u"fp16="_s, m_fp16->isChecked() ? u"off,on"_s : QString()},
                                       {u"fast-math="_s, m_fastMath->isChecked() ? u"off,on"_s : QString()}}) {
        if (!values.isEmpty())
            variations << name + values;
    }
    for (const QString& path : models()) {
        if (!QFileInfo(path).isFile())
            throw Error(u"There is no file %1."_s.arg(printable(path)));
    }
    SweepPlan plan{configurationsOf(models(), variations),
                   m_folder->text().trimmed().isEmpty() ? usualFolder() : withHome(m_folder->text())};
    if (const QString reason = SweepFolder::whyTaken(plan.folder); !reason.isEmpty())
        throw Error(printable(reason));
    for (Configuration& configuration : plan.configurations)
        configuration.tool = m_tool->text().trimmed();
    plan.live.source = m_source->source();
    return plan;
}

void ProfileDialog::showChoice()
{
    m_folder->setPlaceholderText(usualFolder());
    std::optional<QString> fault = m_source->fault();
    QString note =
        u"nnscope copies the model to the device, runs it with the device's own tool, and opens its profile."_s;
    try {
        const std::vector<Configuration> all = plan().configurations;
        if (all.size() > 1) {
            note = u"%1 take turns, %2 to %3 runs each, until their ranking is decided."_s
                       .arg(countOf(std::ssize(all), "configuration"))
                       .arg(SweepPlan::FewestRuns)
                       .arg(SweepPlan::MostRuns);
        }
        if (std::ranges::any_of(all, &Configuration::mayChangeResults))
            note += u' ' + AccuracyNote;
    } catch (const Error& error) {
        fault = error.message();
    }
    const QString warning = fault.value_or(QString());
    showNote(*m_note, warning.isEmpty() ? note : warning, !warning.isEmpty());
    m_start->setEnabled(!fault && !models().isEmpty());
}

void ProfileDialog::accept()
{
    try {
        const SweepPlan chosen = plan();
        m_source->remember();
        storeSetting(ToolKey, m_tool->text().trimmed());
        storeSetting(ResultsKey, QFileInfo(QDir::cleanPath(chosen.folder)).absolutePath());
        QDialog::accept();
        emit planned(chosen);
    } catch (const Error& error) {
        // A file has come or gone since the last key.
        showNote(*m_note, error.message(), true);
    }
}

} // namespace nnscope
