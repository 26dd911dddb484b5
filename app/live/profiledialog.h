// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/live/sweep.h"

#include <QDialog>

class QCheckBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace nnscope {

class SourceForm;

/// Asks which models to run, on which device, and in which ways.
class ProfileDialog : public QDialog {
    Q_OBJECT

public:
    /// `model` may be empty. `variations` are as Advice::trial has them.
    ProfileDialog(const QString& model, const QStringList& variations, QWidget* parent = nullptr);

    void accept() override;

signals:
    void planned(const nnscope::SweepPlan& plan);

private:
    /// Throws Error while what is filled in makes none.
    SweepPlan plan() const;

    QLineEdit* addField(QFormLayout& form, const QString& label, const QString& placeholder,
                        const std::function<void()>& browse = {});
    void addVariations(QFormLayout& form, const QStringList& variations);
    void askForModels();
    void askForFolder();
    QStringList models() const;
    QString usualFolder() const;
    void showChoice();

    SourceForm* m_source = nullptr;
    QLineEdit* m_models = nullptr;
    QLineEdit* m_tool = nullptr;
    QLineEdit* m_backends = nullptr;
    QLineEdit* m_threads = nullptr;
    QCheckBox* m_fp16 = nullptr;
    QCheckBox* m_fastMath = nullptr;
    QLineEdit* m_folder = nullptr;
    QLabel* m_note;
    QPushButton* m_start = nullptr;
};

} // namespace nnscope
