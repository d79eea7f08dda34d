@echo off
where /q py
if errorlevel 1 (set "TABLETOP_PYTHON=python") else (set "TABLETOP_PYTHON=py -3")
%TABLETOP_PYTHON% "%~dp0run.py" serve %*
